/* Reads a table of edges by its headings. Each heading is ranked by how surely it names an end of
 * the edge, and the two highest columns are the ends, provided that no third ties with them. */
#include "text/graph/edge_table.h"

#include "text/scan.h"

#include <inttypes.h>
#include <string.h>

/* From the least likely to be an end to the most. The last two rank alike. */
enum column_role { COLUMN_ATTRIBUTE, COLUMN_UNKNOWN, COLUMN_VERTEX, COLUMN_SOURCE, COLUMN_TARGET };

static const char attributes[] =
    "weight weights wt w cost length len distance dist capacity score value count degree label "
    "type kind key colour color time date note notes comment unnamed";

static const char *const role_words[] = {
    [COLUMN_VERTEX] = "node vertex cell endpoint neighbour neighbor u v parent child head tail",
    [COLUMN_SOURCE] = "source src from origin",
    [COLUMN_TARGET] = "target tgt to destination dest dst sink",
};

/* Words that leave a heading's role as it is, as in "from_id" and "Node A". */
static const char qualifiers[] = "id index idx no number name edge a b i j start end first second";

/* A column with no heading is an attribute, as pandas' index is. */
static enum column_role role_of(struct substring heading)
{
    enum column_role role = heading.length > 0 ? COLUMN_UNKNOWN : COLUMN_ATTRIBUTE;
    bool is_known = true;
    for (struct substring word; heading_next_word(&heading, &word);) {
        enum column_role found = COLUMN_TARGET;
        while (found > COLUMN_UNKNOWN && !word_is_among(word, role_words[found]))
            found--;
        if (word_is_among(word, attributes))
            return COLUMN_ATTRIBUTE;
        is_known &= found > COLUMN_UNKNOWN || word_is_among(word, qualifiers);
        role = found > role ? found : role;
    }
    return is_known ? role : COLUMN_UNKNOWN;
}

struct ranked_column {
    enum column_role role;
    size_t index;
};

static enum column_role rank_of(struct ranked_column column)
{
    return column.role == COLUMN_TARGET ? COLUMN_SOURCE : column.role;
}

/* `best` is the three highest columns, in order. */
static enum heading_verdict judge(const struct edge_table *table, const struct ranked_column *best)
{
    if (best[1].role == COLUMN_ATTRIBUTE)
        return best[0].role >= COLUMN_VERTEX && table->headings > 1 ? HEADINGS_ONE_END
                                                                    : HEADINGS_NONE;
    if (rank_of(best[1]) == rank_of(best[2]) ||
        (best[0].role == best[1].role && best[0].role >= COLUMN_SOURCE))
        return HEADINGS_NONE;
    if (best[1].role >= COLUMN_VERTEX)
        return HEADINGS_NAMED;
    /* Words between spaces may be a title, such as "Weights of edges". */
    return table->separator != TABLE_SPACES || table->ends[1] == 1 ? HEADINGS_IMPLIED
                                                                   : HEADINGS_NONE;
}

static struct edge_table read_headings(struct table_row row, uint64_t number)
{
    struct edge_table table = {.line = number, .separator = row.separator};
    struct ranked_column best[3] = {0};
    struct substring heading;
    for (; table_next_field(&row, &heading); table.width++) {
        struct ranked_column column = {role_of(heading), table.width};
        table.headings = heading.length > 0 ? column.index + 1 : table.headings;
        table.begins_with_source |= column.index == 0 && column.role == COLUMN_SOURCE;
        for (size_t i = 0; i < 3; i++) {
            struct ranked_column held = best[i];
            if (rank_of(column) > rank_of(held)) {
                best[i] = column;
                column = held;
            }
        }
    }
    bool is_in_order = best[0].index < best[1].index;
    table.ends[0] = best[!is_in_order].index;
    table.ends[1] = best[is_in_order].index;
    table.verdict = judge(&table, best);
    /* A spreadsheet pads a title with empty cells, which are no headings. */
    if (table.verdict != HEADINGS_NAMED)
        table.width = table.headings;
    return table;
}

struct edge_table edge_table_from_headings(const char *line, uint64_t number)
{
    return read_headings((struct table_row){line, table_separator(line)}, number);
}

/* Whether a row's first value is an index that has no heading. pandas and R print one to the left
 * of every heading, and R's write.table() puts it in quotes, unlike the numbers after it. */
static bool begins_with_index(struct table_row row, const char *headings)
{
    const char *line = row.rest;
    struct substring first;
    struct substring second;
    if (!table_next_field(&row, &first) || !table_next_field(&row, &second))
        return false;
    return (line[0] == '"' && second.text[-1] != '"') ||
           (row.separator == TABLE_SPACES &&
            first.text + first.length <= line + strspn(headings, " "));
}

bool edge_table_begin(struct edge_table *table, const char *headings, const char *line)
{
    struct table_row row = {line, table->separator};
    if (table_count_fields(row) < 2)
        row.separator = table_separator(line);
    size_t fields = table_count_fields(row);
    /* A heading of aligned columns may hold a space, as "Node 1" does. */
    bool is_wide = table->separator == TABLE_SPACES && fields < table->width;
    if (is_wide)
        *table = read_headings((struct table_row){headings, TABLE_WIDE_SPACES}, table->line);
    table->separator = row.separator;
    table->has_index = fields > table->width && begins_with_index(row, headings);
    table->ends[0] += table->has_index;
    table->ends[1] += table->has_index;
    table->width += table->has_index;
    if (table->verdict < HEADINGS_IMPLIED || fields < 2 || (is_wide && fields != table->width))
        return false;
    bool may_grow =
        table->width > 2 || (table->begins_with_source && table->verdict == HEADINGS_NAMED);
    if (fields > table->width && table->ends[1] == 1 && may_grow) {
        table->width = fields;
        table->may_have_index = true;
        table->last_index = -1;
    }
    return true;
}

static bool is_number(struct substring field, uint32_t *value)
{
    return scan_whole_number(field.text, field.length, value);
}

static void check_for_index(struct edge_table *table, struct table_row row)
{
    uint32_t values[3] = {0};
    struct substring field;
    for (size_t i = 0; i < 3 && table->may_have_index; i++)
        table->may_have_index = table_next_field(&row, &field) && is_number(field, &values[i]);
    table->may_have_index &= values[0] > table->last_index;
    table->last_index = values[0];
}

/* A row that is too long or too short may have its values under the wrong headings. */
static fifteen_status check_width(const struct edge_table *table, struct graph_file *file,
                                  size_t fields)
{
    /* An empty value leaves no mark between spaces, and a row may lack an index that has no
     * heading. Otherwise only the last values can be left out. */
    bool is_short = (table->separator == TABLE_SPACES || table->has_index) &&
                    fields < table->headings + table->has_index;
    /* A separator within the last value, as in a label or a decimal comma, moves neither end. */
    bool is_long = fields > table->width && (table->ends[1] > 1 || table->width == 2);
    if (!is_short && !is_long)
        return FIFTEEN_OK;
    return FAIL_ON_LINE(file, file->source.line, FIFTEEN_BAD_INPUT,
                        "the row has %zu values, but line %" PRIu64 " has %zu headings%s", fields,
                        table->line, table->headings, table->has_index ? ", after an index" : "");
}

fifteen_status edge_table_read_row(struct edge_table *table, struct graph_file *file,
                                   const char *line, struct substring ends[2])
{
    struct table_row row = {line, table->separator};
    size_t fields = 0; /* Up to the last that is not empty. */
    ends[0] = ends[1] = (struct substring){0};
    struct substring field;
    for (size_t column = 0; table_next_field(&row, &field); column++) {
        if (field.length == 0)
            continue;
        fields = column + 1;
        if (column == table->ends[0] || column == table->ends[1])
            ends[column == table->ends[1]] = field;
        else if (word_is_among(field, "directed")) /* Gephi's column "Type". */
            return graph_file_fail_directed(file);
    }
    if (fields == 0)
        return FIFTEEN_OK;
    check_for_index(table, (struct table_row){line, table->separator});
    if (!ends[0].text || !ends[1].text)
        return FAIL_ON_LINE(file, file->source.line, FIFTEEN_BAD_INPUT,
                            "an edge needs two vertices, and column %zu is empty",
                            table->ends[ends[0].text != NULL] + 1);
    return check_width(table, file, fields);
}

fifteen_status edge_table_finish(const struct edge_table *table, struct graph_file *file)
{
    if (table->verdict == HEADINGS_IMPLIED && !table->may_have_index)
        context_note(file->context, "the ends of the edges are taken from columns %zu and %zu",
                     table->ends[0] + 1, table->ends[1] + 1);
    if (!table->may_have_index)
        return FIFTEEN_OK;
    return FAIL_ON_LINE(file, table->line, FIFTEEN_BAD_INPUT,
                        "there are more columns than headings, and the first may number the rows; "
                        "give every column a heading");
}
