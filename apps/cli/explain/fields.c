/* A working as a JSON record. */
#include "explain/page.h"
#include "permutations.h"

/* Counted from 1, as in text. */
static void record_indices(json_t *record, const char *key, const uint32_t *indices, size_t count)
{
    json_t *list = record_list(record, key);
    for (size_t i = 0; i < count; i++)
        json_array_append_new(list, json_integer(indices[i] + 1));
}

static void record_table(json_t *record, const fifteen_item *table)
{
    json_t *rows = record_list(record, "rows");
    for (size_t row = 0; row < table->rows; row++) {
        json_t *cells = json_array();
        for (size_t column = 0; column < table->columns; column++)
            json_array_append_new(cells, json_string(table->cells[row * table->columns + column]));
        json_array_append_new(rows, cells);
    }
}

static json_t *json_of_item(const struct page *page, const fifteen_item *item)
{
    static const char *const kinds[] = {"paragraph", "formula", "table", "board", "moves"};
    json_t *record = json_object();
    record_text(record, "kind", kinds[item->kind]);
    record_text(record, "text", item->text);
    if (item->formula)
        record_text(record, "formula", item->formula);
    if (item->cells)
        record_table(record, item);
    if (item->kind == FIFTEEN_ITEM_BOARD)
        record_board(page->app, record, "board", item->board);
    if (item->moves) {
        char *text;
        app_require(page->app,
                    fifteen_moves_format(item->moves, item->board, page->notation, &text));
        record_text(record, "moves", text);
        record_text(record, "notation", notation_names[page->notation]);
        fifteen_text_free(page->app->context, text);
    }
    return record;
}

static void record_steps(const struct page *page, json_t *record)
{
    json_t *steps = record_list(record, "steps");
    for (size_t i = 0; fifteen_working_title(page->working, i); i++) {
        json_t *step = json_object();
        record_text(step, "title", fifteen_working_title(page->working, i));
        json_t *items = record_list(step, "items");
        const fifteen_item *item;
        for (size_t k = 0; (item = fifteen_working_item(page->working, i, k)); k++)
            json_array_append_new(items, json_of_item(page, item));
        json_array_append_new(steps, step);
    }
}

static void record_sign(json_t *record, const char *key, const fifteen_permutation *permutation)
{
    json_object_set_new(record, key, json_integer(fifteen_permutation_sign(permutation)));
}

void page_record(const struct page *page)
{
    const struct app *app = page->app;
    const fifteen_findings *findings = fifteen_working_findings(page->working);
    json_t *record = record_of_board(app, page->entry->board, page->entry->goal);
    record_text(record, "method", page->method);
    record_flag(record, "solvable", findings->solvable);
    record_permutation(app, record, "tile_to_cell", findings->tile_to_cell, FIFTEEN_FORM_CYCLES);
    record_permutation(app, record, "cell_to_tile", findings->cell_to_tile, FIFTEEN_FORM_CYCLES);
    record_sign(record, "sign", findings->tile_to_cell);
    record_sign(record, "goal_sign", findings->goal_tile_to_cell);
    record_count(record, "inversions", findings->inversions);
    record_count(record, "goal_inversions", findings->goal_inversions);
    json_object_set_new(record, "blank_distance",
                        findings->blank_distance < 0 ? json_null()
                                                     : json_integer(findings->blank_distance));
    if (findings->path) {
        size_t cells = fifteen_permutation_degree(findings->tile_to_cell);
        record_indices(record, "path", findings->path, cells);
        record_indices(record, "slots", findings->slots, cells - 1);
    }
    record_steps(page, record);
    record_print(record);
}
