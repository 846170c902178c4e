/* Listing, resuming and deleting unfinished games: in a dialog, and from the command line. */
#include "play.h"
#include "screen.h"
#include "session.h"

#include <stdlib.h>
#include <string.h>

enum { LINE_SIZE = 256, COLUMNS = 5, COLUMN_GAP = 2 };

/* The unfinished games of a store, the latest first. */
struct game_list {
    struct saved_game *games;
    size_t count;
};

static struct game_list list_unfinished(struct store *store)
{
    struct game_list list;
    list.games = store_list(store, &list.count);
    while (list.count > 0 && list.games[list.count - 1].summary.is_finished)
        list.count--;
    return list;
}

/* The text of a line in a list of games. */
struct game_row {
    char cells[COLUMNS][sizeof((struct game_summary *)NULL)->title];
};

static struct game_row row_of(const struct game_kind *kind, const struct saved_game *game,
                              unsigned held)
{
    struct game_row row = {0};
    size_t size = sizeof *row.cells;
    struct tm local;
    snprintf(row.cells[0], size, "%s", game_name_of(kind, game->number).text);
    snprintf(row.cells[1], size, "%s", game->summary.title);
    snprintf(row.cells[2], size, "%s", game->summary.progress);
    if (localtime_r(&game->saved_at.tv_sec, &local))
        strftime(row.cells[3], size, "%Y-%m-%d %H:%M", &local);
    if (game->is_elsewhere || game->number == held)
        snprintf(row.cells[4], size, "%s", game->is_elsewhere ? "open elsewhere" : "this game");
    return row;
}

static void widen_columns(int widths[COLUMNS], const struct game_kind *kind, struct game_list list)
{
    for (size_t i = 0; i < list.count; i++) {
        struct game_row row = row_of(kind, &list.games[i], 0);
        for (int column = 0; column < COLUMNS; column++)
            widths[column] = most(widths[column], text_width(row.cells[column]));
    }
}

static void format_row(char line[LINE_SIZE], struct game_row row, const int widths[COLUMNS])
{
    int length = 0;
    int padding = 0;
    for (int column = 0; column < COLUMNS && *row.cells[column] && length < LINE_SIZE; column++) {
        length += snprintf(line + length, (size_t)(LINE_SIZE - length), "%*s%s", padding, "",
                           row.cells[column]);
        padding = widths[column] - text_width(row.cells[column]) + COLUMN_GAP;
    }
}

/* The dialog. */

/* Returns the key that chose a line of the menu, whose `current` is then that game's index. */
static int show_list(const struct session *session, struct game_list list, struct menu *menu)
{
    int widths[COLUMNS] = {0};
    widen_columns(widths, session->kind, list);
    char(*lines)[LINE_SIZE] = allocated(calloc(list.count + 1, sizeof *lines));
    const char **items = allocated(calloc(list.count + 1, sizeof *items));
    for (size_t i = 0; i < list.count; i++) {
        format_row(lines[i], row_of(session->kind, &list.games[i], store_held(session->store)),
                   widths);
        items[i] = lines[i];
    }
    menu->items = items;
    menu->count = (int)list.count;
    int key = dialog_menu(menu);
    free(items);
    free(lines);
    return key;
}

static bool confirms_deletion(const struct session *session, const struct saved_game *game)
{
    char question[LINE_SIZE];
    snprintf(question, sizeof question, "Delete %s (%s; %s)? This cannot be undone.",
             game_name_of(session->kind, game->number).text, game->summary.title,
             game->summary.progress);
    return dialog_confirm("Delete a game", question);
}

/* Resumes or deletes a game, and updates the choice so far. Returns why it could not, or NULL. */
static const char *act_on(struct session *session, const struct saved_game *game, int key,
                          enum game_choice *choice, char **text)
{
    bool is_held = game->number == store_held(session->store);
    const char *why = NULL;
    if (key == KEY_ENTER) {
        why = store_take(session->store, game, text);
        *choice = why ? *choice : CHOICE_RESUME;
    } else if (confirms_deletion(session, game)) {
        why = store_delete(session->store, game);
        *choice = why || !is_held ? *choice : CHOICE_DEAL_ANEW;
    }
    return why;
}

enum game_choice session_choose_game(struct session *session, bool has_moves_to_lose, char **text)
{
    char note[LINE_SIZE] = "";
    struct menu menu = {.title = "Unfinished games",
                        .footer = "Enter resumes · d deletes · Esc goes back",
                        .if_empty = "You have no unfinished games.",
                        .note = note};
    enum game_choice choice = CHOICE_STAY;
    while (choice != CHOICE_RESUME) {
        struct game_list list = list_unfinished(session->store);
        int key = show_list(session, list, &menu);
        struct saved_game game =
            key == KEY_ESCAPE ? (struct saved_game){0} : list.games[menu.current];
        free(list.games);
        if (key == KEY_ESCAPE || (key == KEY_ENTER && game.number == store_held(session->store)))
            break;
        note[0] = '\0';
        if (key == KEY_ENTER && choice == CHOICE_STAY &&
            !session_may_leave(session, has_moves_to_lose))
            continue;
        struct game_name name = game_name_of(session->kind, game.number);
        const char *why = act_on(session, &game, key, &choice, text);
        if (why)
            snprintf(note, sizeof note, "%s %s.", name.text, why);
        else if (choice == CHOICE_RESUME)
            frame_say(INK_ACCENT, "Resumed %s.", name.text);
    }
    return choice;
}

/* The command line. */

enum { KINDS = 2 };
static const struct game_kind *const kinds[KINDS] = {&puzzle_kind, &nim_kind};

void play_list(const struct app *app, bool only_nim)
{
    struct game_list lists[KINDS] = {0};
    int widths[COLUMNS] = {0};
    size_t total = 0;
    for (size_t k = 0; k < KINDS; k++) {
        if (only_nim && kinds[k] != &nim_kind)
            continue;
        struct store *store = store_open(app->context, kinds[k]);
        lists[k] = list_unfinished(store);
        store_close(store);
        widen_columns(widths, kinds[k], lists[k]);
        total += lists[k].count;
    }
    for (size_t k = 0; k < KINDS; k++) {
        for (size_t i = 0; i < lists[k].count; i++) {
            char line[LINE_SIZE];
            format_row(line, row_of(kinds[k], &lists[k].games[i], 0), widths);
            print_user_text(STYLE_PLAIN, line, 0);
            print("\n");
        }
        free(lists[k].games);
    }
    frame_repeat_warnings();
    if (total == 0)
        complain("there are no unfinished games%s", only_nim ? " of Nim" : "");
}

struct saved_game saved_game_numbered(struct store *store, const struct game_kind *kind,
                                      unsigned number)
{
    struct game_list list = list_unfinished(store);
    struct saved_game found = {0};
    for (size_t i = 0; i < list.count; i++)
        if (list.games[i].number == number)
            found = list.games[i];
    free(list.games);
    if (found.number != 0)
        return found;
    frame_repeat_warnings();
    die(EXIT_BAD_INPUT, "there is no unfinished game %s; 'fifteen play --list' lists them",
        game_name_of(kind, number).text);
}

/* Returns the number of the game that the player named, and stores its kind. */
static unsigned read_name(const char *name, bool only_nim, const struct game_kind **kind)
{
    char with_stem[sizeof(struct game_name)];
    *kind = only_nim || game_name_number(&nim_kind, name, "") ? &nim_kind : &puzzle_kind;
    snprintf(with_stem, sizeof with_stem, "%s-%s", (*kind)->stem, name);
    unsigned number = game_name_number(*kind, name, "");
    if (number == 0)
        number = game_name_number(*kind, with_stem, "");
    if (number == 0)
        die(EXIT_BAD_INPUT,
            "\"%s\" is not the name of a saved game%s, such as %s; 'fifteen play --list' lists "
            "them",
            name, only_nim ? " of Nim" : "", game_name_of(*kind, 1).text);
    return number;
}

void play_resume(struct app *app, const char *name, bool only_nim)
{
    const struct game_kind *kind;
    unsigned number = read_name(name, only_nim, &kind);
    play_require_terminal(false);
    if (kind == &nim_kind)
        play_nim(app, NULL, number);
    else
        play_puzzle(app, NULL, number);
}

void play_delete(const struct app *app, const char *name, bool only_nim)
{
    const struct game_kind *kind;
    unsigned number = read_name(name, only_nim, &kind);
    struct store *store = store_open(app->context, kind);
    struct saved_game game = saved_game_numbered(store, kind, number);
    const char *why = store_delete(store, &game);
    store_close(store);
    frame_repeat_warnings();
    if (why)
        die(game.is_elsewhere ? EXIT_BAD_INPUT : EXIT_SYSTEM, "%s %s",
            game_name_of(kind, number).text, why);
    complain("deleted %s (%s; %s)", game_name_of(kind, number).text, game.summary.title,
             game.summary.progress);
}
