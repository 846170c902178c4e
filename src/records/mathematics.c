/* The records of permutations, groups, the working behind a verdict, and Nim. Scripts depend on the
 * names and order of the fields, which docs/records.md lists. */
#include "base/budget.h"
#include "base/memory.h"
#include "records/writer.h"

#include <string.h>

/* For the caller to free; NULL if the record has failed. */
static char *format_form(fifteen_writer *writer, const fifteen_permutation *permutation,
                         fifteen_form form, fifteen_product_direction direction)
{
    char *text = NULL;
    if (writer_ok(writer))
        writer_check(writer, fifteen_permutation_format(permutation, form, direction, &text));
    return text;
}

/* For the forms that are not products, and so read the same in either direction. */
static void record_form(fifteen_writer *writer, const char *key,
                        const fifteen_permutation *permutation, fifteen_form form)
{
    char *text = format_form(writer, permutation, form, FIFTEEN_PRODUCT_RIGHT_TO_LEFT);
    fifteen_record_string(writer, key, text);
    fifteen_text_free(writer->context, text);
}

/* Splits a product such as "(1 3)(1 2)" into the elements of a list. The identity has none. */
static void record_factors(fifteen_writer *writer, const fifteen_permutation *permutation,
                           fifteen_form form, fifteen_product_direction direction)
{
    char *text = format_form(writer, permutation, form, direction);
    for (const char *factor = text; factor && *factor && factor[1] != ')';) {
        size_t length = strcspn(factor, ")") + 1;
        record_substring(writer, NULL, factor, length);
        factor += length;
    }
    fifteen_text_free(writer->context, text);
}

void fifteen_record_permutation(fifteen_writer *writer, const fifteen_permutation *permutation,
                                fifteen_product_direction direction)
{
    static const char *const directions[] = {"right-to-left", "left-to-right"};
    int sign = fifteen_permutation_sign(permutation);
    record_form(writer, "cycles", permutation, FIFTEEN_FORM_CYCLES);
    record_form(writer, "one_line", permutation, FIFTEEN_FORM_ONE_LINE);
    record_form(writer, "inverse", permutation, FIFTEEN_FORM_INVERSE);
    fifteen_record_integer(writer, "sign", sign);
    record_form(writer, "order", permutation, FIFTEEN_FORM_ORDER);
    fifteen_record_open_list(writer, "transpositions");
    record_factors(writer, permutation, FIFTEEN_FORM_TRANSPOSITIONS, direction);
    fifteen_record_close(writer);
    fifteen_record_open_list(writer, "three_cycles");
    if (sign > 0)
        record_factors(writer, permutation, FIFTEEN_FORM_THREE_CYCLES, direction);
    fifteen_record_close(writer);
    RECORD_NAME(writer, "direction", directions, direction);
}

void fifteen_record_group(fifteen_writer *writer, const fifteen_group *group)
{
    fifteen_record_string(writer, "name", fifteen_group_name(group));
    fifteen_record_string(writer, "order", fifteen_group_order(group));
    fifteen_record_string(writer, "reason", fifteen_group_reason(group));
}

struct cycle_type {
    char *name;
    uint64_t count;
};

/* The cycle types of the elements that have been listed so far. */
struct type_counts {
    fifteen_writer *writer;
    struct cycle_type *types;
    size_t count;
    size_t capacity;
};

/* Elements of one cycle type arrive together, so only the latest type can recur. */
static void record_element(void *user, const fifteen_permutation *element)
{
    struct type_counts *counts = user;
    fifteen_writer *writer = counts->writer;
    record_form(writer, NULL, element, FIFTEEN_FORM_CYCLES);
    char *name = format_form(writer, element, FIFTEEN_FORM_TYPE, FIFTEEN_PRODUCT_RIGHT_TO_LEFT);
    if (!name)
        return;
    if (counts->count > 0 && strcmp(counts->types[counts->count - 1].name, name) == 0) {
        counts->types[counts->count - 1].count++;
        fifteen_text_free(writer->context, name);
        return;
    }
    struct cycle_type *grown = memory_reserve(writer->context, counts->types, &counts->capacity,
                                              counts->count + 1, sizeof *grown);
    if (!grown) {
        writer_check(writer, FAIL_NO_MEMORY(writer->context));
        fifteen_text_free(writer->context, name);
        return;
    }
    counts->types = grown;
    counts->types[counts->count++] = (struct cycle_type){name, 1};
}

void fifteen_record_group_elements(fifteen_writer *writer, const fifteen_group *group)
{
    struct type_counts counts = {.writer = writer};
    fifteen_record_open_list(writer, "elements");
    if (writer_ok(writer))
        writer_check(writer, fifteen_group_elements(group, record_element, &counts));
    fifteen_record_close(writer);
    fifteen_record_open_object(writer, "cycle_types");
    for (size_t i = 0; i < counts.count; i++) {
        record_count(writer, counts.types[i].name, counts.types[i].count);
        fifteen_text_free(writer->context, counts.types[i].name);
    }
    fifteen_record_close(writer);
    memory_free(writer->context, counts.types);
}

void fifteen_record_group_classes(fifteen_writer *writer, const fifteen_group *group,
                                  const fifteen_board *goal)
{
    fifteen_record_string(writer, "classes", fifteen_group_classes(group));
    fifteen_record_string(writer, "states", fifteen_group_states(group));
    fifteen_record_string(writer, "puzzle", fifteen_puzzle_name(fifteen_board_puzzle(goal)));
    fifteen_record_board(writer, "goal", goal);
}

static void record_generator(fifteen_writer *writer, const fifteen_group *group, size_t index,
                             const fifteen_board *goal, fifteen_notation notation)
{
    fifteen_permutation *generator;
    if (!writer_check(writer, fifteen_group_generator(group, index, &generator)))
        return;
    fifteen_record_open_object(writer, NULL);
    record_form(writer, "cycles", generator, FIFTEEN_FORM_CYCLES);
    fifteen_permutation_free(generator);

    /* A generator is worth listing even when its moves are past a limit. */
    fifteen_moves *moves = NULL;
    fifteen_status status =
        writer_ok(writer) ? fifteen_group_generator_moves(group, index, &moves) : FIFTEEN_OK;
    if (status != FIFTEEN_UNSUPPORTED && writer_check(writer, status))
        fifteen_record_moves(writer, moves, goal, notation, FIFTEEN_METRIC_STM);
    fifteen_moves_free(moves);
    fifteen_record_close(writer);
}

void fifteen_record_group_generators(fifteen_writer *writer, const fifteen_group *group,
                                     const fifteen_board *goal, size_t most,
                                     fifteen_notation notation, const fifteen_limits *limits)
{
    struct budget budget;
    if (!writer_ok(writer) || !writer_check(writer, budget_start(&budget, writer->context, limits)))
        return;
    size_t count = fifteen_group_generator_count(group);
    record_count(writer, "generator_count", count);
    fifteen_record_bool(writer, "truncated", count > most);
    fifteen_record_open_list(writer, "generators");
    for (size_t i = 0; i < count && i < most && writer_ok(writer); i++)
        if (writer_check(writer, budget_set_error(&budget, budget_poll(&budget))))
            record_generator(writer, group, i, goal, notation);
    fifteen_record_close(writer);
}

static void record_table(fifteen_writer *writer, const fifteen_item *table)
{
    fifteen_record_open_list(writer, "rows");
    for (size_t row = 0; row < table->rows; row++) {
        fifteen_record_open_list(writer, NULL);
        for (size_t column = 0; column < table->columns; column++)
            fifteen_record_string(writer, NULL, table->cells[row * table->columns + column]);
        fifteen_record_close(writer);
    }
    fifteen_record_close(writer);
}

static void record_item(fifteen_writer *writer, const fifteen_item *item, fifteen_notation notation)
{
    static const char *const kinds[] = {"paragraph", "formula", "table", "board", "moves"};
    fifteen_record_open_object(writer, NULL);
    RECORD_NAME(writer, "kind", kinds, item->kind);
    fifteen_record_string(writer, "text", item->text);
    if (item->formula)
        fifteen_record_string(writer, "formula", item->formula);
    if (item->cells)
        record_table(writer, item);
    if (item->kind == FIFTEEN_ITEM_BOARD)
        fifteen_record_board(writer, "board", item->board);
    if (item->moves) {
        record_move_text(writer, "moves", item->moves, item->board, notation);
        record_notation(writer, notation);
    }
    fifteen_record_close(writer);
}

static void record_steps(fifteen_writer *writer, const fifteen_working *working,
                         fifteen_notation notation)
{
    fifteen_record_open_list(writer, "steps");
    for (size_t step = 0; fifteen_working_title(working, step); step++) {
        fifteen_record_open_object(writer, NULL);
        fifteen_record_string(writer, "title", fifteen_working_title(working, step));
        fifteen_record_open_list(writer, "items");
        for (size_t i = 0; fifteen_working_item(working, step, i); i++)
            record_item(writer, fifteen_working_item(working, step, i), notation);
        fifteen_record_close(writer);
        fifteen_record_close(writer);
    }
    fifteen_record_close(writer);
}

/* Records number cells and slots from 1, as all text does. */
static void record_indices(fifteen_writer *writer, const char *key, const uint32_t *indices,
                           size_t count)
{
    fifteen_record_open_list(writer, key);
    for (size_t i = 0; i < count; i++)
        record_count(writer, NULL, indices[i] + 1);
    fifteen_record_close(writer);
}

void fifteen_record_working(fifteen_writer *writer, const fifteen_working *working,
                            const fifteen_board *board, const fifteen_board *goal,
                            fifteen_proof proof, fifteen_notation notation)
{
    static const char *const proofs[] = {"permutation", "inversions", "snake", "cycles"};
    const fifteen_findings *findings = fifteen_working_findings(working);
    fifteen_record_problem(writer, board, goal);
    RECORD_NAME(writer, "method", proofs, proof);
    fifteen_record_bool(writer, "solvable", findings->solvable);
    record_form(writer, "tile_to_cell", findings->tile_to_cell, FIFTEEN_FORM_CYCLES);
    record_form(writer, "cell_to_tile", findings->cell_to_tile, FIFTEEN_FORM_CYCLES);
    fifteen_record_integer(writer, "sign", fifteen_permutation_sign(findings->tile_to_cell));
    fifteen_record_integer(writer, "goal_sign",
                           fifteen_permutation_sign(findings->goal_tile_to_cell));
    record_count(writer, "inversions", findings->inversions);
    record_count(writer, "goal_inversions", findings->goal_inversions);
    if (findings->blank_distance < 0)
        fifteen_record_string(writer, "blank_distance", NULL);
    else
        fifteen_record_integer(writer, "blank_distance", findings->blank_distance);
    if (findings->path) {
        size_t cells = fifteen_permutation_degree(findings->tile_to_cell);
        record_indices(writer, "path", findings->path, cells);
        record_indices(writer, "slots", findings->slots, cells - 1);
    }
    record_steps(writer, working, notation);
}

void fifteen_record_nim_rules(fifteen_writer *writer, const fifteen_nim_rules *rules,
                              const fifteen_grundy_fields *fields)
{
    fifteen_grundy_fields found;
    if (!WRITER_COPY_OPTIONS(writer, &found, fields))
        return;
    fifteen_record_string(writer, "rules", fifteen_nim_rules_name(rules));
    if (found.period > 0) {
        record_count(writer, "period", found.period);
        record_count(writer, "preperiod", found.preperiod);
    }
    if (found.period_sought)
        record_count(writer, "searched", fifteen_nim_rules_searched(rules));
    if (!found.values)
        return;
    fifteen_record_open_list(writer, "values");
    for (size_t heap = 0; heap < found.count; heap++)
        record_count(writer, NULL, found.values[heap]);
    fifteen_record_close(writer);
}

fifteen_status fifteen_record_nim(fifteen_writer *writer, fifteen_nim_analysis *analysis,
                                  const fifteen_nim_position *position, const char *explanation,
                                  uint64_t most_moves)
{
    fifteen_record_string(writer, "position", fifteen_nim_position_text(position));
    fifteen_record_string(writer, "winner",
                          fifteen_nim_analysis_first_wins(analysis) ? "first" : "second");
    fifteen_record_string(writer, "nim_sum", fifteen_nim_analysis_sum(analysis));
    if (explanation)
        fifteen_record_string(writer, "explanation", explanation);

    fifteen_status step = FIFTEEN_OK;
    fifteen_record_open_list(writer, "winning_moves");
    for (uint64_t listed = 0; writer_ok(writer); listed++) {
        step = fifteen_nim_analysis_next_move(analysis);
        if (step != FIFTEEN_OK || listed == most_moves)
            break;
        char *text;
        writer_check(writer, fifteen_nim_analysis_move_result(analysis, &text));
        fifteen_record_string(writer, NULL, text);
        fifteen_text_free(writer->context, text);
        writer_flush_if_full(writer);
    }
    fifteen_record_close(writer);
    fifteen_record_bool(writer, "truncated", step != FIFTEEN_END);
    return step == FIFTEEN_END ? FIFTEEN_OK : step;
}
