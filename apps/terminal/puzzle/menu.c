/* A sliding puzzle's dialogs: a new game, and help. */
#include "puzzle/sitting.h"

#include "dialog.h"
#include "environment.h"
#include "play.h"

#include <string.h>

const char *const level_names[] = {"easy", "medium", "hard", NULL};

enum { FIELD_PUZZLE, FIELD_LEVEL, FIELD_COUNT };

static const char *const presets[] = {"3x3",    "4x4",       "5x5",      "6x6",     "7x7",
                                      "10x10",  "2x2x2",     "3x3x3",    "varikon", "varikon:3",
                                      "coiled", "torus:4x4", "petersen", "theta0",  "cycle:8"};

/* The puzzle being played keeps its goal; any other gets the usual one. */
static fifteen_status deal(const struct sitting *sitting, const struct field *fields,
                           fifteen_game **game)
{
    const char *name = field_value(&fields[FIELD_PUZZLE]);
    fifteen_level level = (fifteen_level)fields[FIELD_LEVEL].chosen;
    if (strcmp(name, fifteen_puzzle_label(sitting->view.puzzle)) == 0)
        return fifteen_game_deal(sitting->state->goal, level, random_seed(), game);
    fifteen_puzzle *puzzle;
    fifteen_board *goal = NULL;
    fifteen_status status = fifteen_puzzle_create(sitting->session.app->context, name, &puzzle);
    if (status == FIFTEEN_OK)
        status = fifteen_goal_create(puzzle, "last", 1, &goal);
    if (status == FIFTEEN_OK)
        status = fifteen_game_deal(goal, level, random_seed(), game);
    fifteen_board_free(goal);
    fifteen_puzzle_free(puzzle);
    return status;
}

void menu_new_game(struct sitting *sitting)
{
    const char *current = fifteen_puzzle_label(sitting->view.puzzle);
    const char *puzzles[COUNT(presets) + 2] = {0};
    memcpy(puzzles, presets, sizeof presets);
    size_t chosen = 0;
    while (puzzles[chosen] && strcmp(puzzles[chosen], current) != 0)
        chosen++;
    puzzles[chosen] = current;

    struct field fields[FIELD_COUNT] = {
        [FIELD_PUZZLE] = {"Puzzle", puzzles, (int)chosen,
                          "You can type any puzzle, such as 8x5 or torus:5x5.", ""},
        [FIELD_LEVEL] = {"Level", level_names,
                         least((int)sitting->state->level, FIFTEEN_LEVEL_HARD), NULL, ""},
    };
    struct form form = {.title = "New game", .fields = fields, .count = FIELD_COUNT};
    while (dialog_form(&form)) {
        fifteen_game *game = NULL;
        if (deal(sitting, fields, &game) == FIFTEEN_OK) {
            sitting_start(sitting, game);
            return;
        }
        form.error = fifteen_context_error(sitting->session.app->context);
    }
}

static const char *about(const struct view *view)
{
    if (!view->geometry.drawing->is_lattice)
        return "Slide tiles along the lines until each is at home. The small number beside a cell "
               "is the tile that belongs there.";
    if (view->geometry.layer_width > 0)
        return "Slide the tiles into order. The layers lie side by side, and a tile can also slide "
               "to the same place in the next one.";
    return "Slide the tiles into order. A push of a whole row is several moves.";
}

void menu_help(const struct sitting *sitting)
{
    static const struct key_help keys[] = {
        {"Arrows, w a s d", "Slide a tile that way, into the blank", 0},
        {"[ ]  { }", "Slide between layers; along a fourth axis", 0},
        {"Click, a number", "Slide that tile, and those between it and the blank", 0},
        {"Tab", "Choose among several blanks, as a click on one does", 0},
        {"u r", "Undo and redo; Home and End go all the way", 0},
        {"h", "Hint. A game with hints sets no personal best", 0},
        {"Space", "Auto-solve, or pause it; + and - set its speed", 0},
        {".", "Play one move of the solution", 0},
        {"g", "Show the goal", 0},
        {"i j k l, wheel", "Scroll a large board", 0},
        {"n", "New game: choose the puzzle and the level", 0},
        {"?", "This page, which stops the timer", 0},
        {"q", "Quit. 'fifteen play' resumes the game", 0},
        {NULL, NULL, 0},
    };
    dialog_help(about(&sitting->view), keys);
}
