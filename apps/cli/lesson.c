#include "lesson.h"

#include "diagram.h"
#include "units.h"

enum { INDENT = 4 };

const struct option option_explain = {"explain", NULL,
                                      "Teach the solution stage by stage, by the method\nrows "
                                      "(the default here) or cycles"};

bool lesson_prepare(const struct app *app, fifteen_solve_options *options)
{
    if (options->optimal || options->all || options->tables) {
        complain("a shortest solution comes from search, so it has no stages to explain");
        return false;
    }
    if (options->method == FIFTEEN_METHOD_AUTO) {
        options->method = FIFTEEN_METHOD_ROWS;
        if (!app->json)
            complain("explaining by --method rows, which is easy to follow but not shortest");
    }
    if (options->method == FIFTEEN_METHOD_ROWS || options->method == FIFTEEN_METHOD_CYCLES)
        return true;
    complain("the method %s has no stages to explain; rows and cycles have",
             method_names[options->method]);
    return false;
}

fifteen_lesson *lesson_of(const struct answer *answer)
{
    fifteen_lesson *lesson;
    fifteen_status status =
        fifteen_lesson_create(answer->solution, answer->entry->board, answer->entry->goal, &lesson);
    if (status != FIFTEEN_UNSUPPORTED)
        app_require(answer->app, status);
    return lesson;
}

const fifteen_board *lesson_board_before(const struct answer *answer, const fifteen_lesson *lesson,
                                         size_t index)
{
    return index > 0 ? fifteen_lesson_stage(lesson, index - 1)->board : answer->entry->board;
}

static char *format_stage(const struct answer *answer, const fifteen_lesson *lesson, size_t index)
{
    const fifteen_board *before = lesson_board_before(answer, lesson, index);
    char *text;
    app_require(answer->app, fifteen_moves_format(fifteen_lesson_stage(lesson, index)->moves,
                                                  before, answer->notation, &text));
    return text;
}

void lesson_record(const struct answer *answer, const fifteen_lesson *lesson, json_t *record)
{
    if (lesson)
        record_text(record, "overview", fifteen_lesson_overview(lesson));
    json_t *list = record_list(record, "stages");
    const fifteen_stage *stage;
    for (size_t i = 0; lesson && (stage = fifteen_lesson_stage(lesson, i)); i++) {
        json_t *item = json_object();
        record_text(item, "title", stage->title);
        record_text(item, "why", stage->why);
        record_text(item, "moves", "");
        record_count(item, "length", fifteen_moves_length(stage->moves, FIFTEEN_METRIC_STM));
        record_board(answer->app, item, "board", stage->board);
        json_array_append_new(list, item);
    }
}

static void print_stage(const struct answer *answer, const fifteen_lesson *lesson, size_t index)
{
    const fifteen_stage *stage = fifteen_lesson_stage(lesson, index);
    uint64_t length = fifteen_moves_length(stage->moves, FIFTEEN_METRIC_STM);
    print_styled(STYLE_STRONG, "%2zu. %s", index + 1, stage->title);
    print_styled(STYLE_FAINT, " (%s move%s%s)", format_count(length).text, plural(length),
                 length > LESSON_MOVES ? ", which --json lists" : "");
    print("\n");
    print_wrapped(stage->why, INDENT);
    if (length <= LESSON_MOVES) {
        char *moves = format_stage(answer, lesson, index);
        print_wrapped(moves, INDENT);
        fifteen_text_free(answer->app->context, moves);
    }
    print_diagram(stage->board, answer->entry->goal, 2 * INDENT);
    print("\n");
}

bool lesson_print(const struct answer *answer)
{
    fifteen_lesson *lesson = lesson_of(answer);
    bool taught = lesson && fifteen_lesson_stage(lesson, 0);
    if (taught) {
        print_wrapped(fifteen_lesson_overview(lesson), 0);
        print_diagram(answer->entry->board, answer->entry->goal, 2 * INDENT);
        print("\n");
        for (size_t i = 0; fifteen_lesson_stage(lesson, i); i++)
            print_stage(answer, lesson, i);
    }
    fifteen_lesson_free(lesson);
    return taught;
}
