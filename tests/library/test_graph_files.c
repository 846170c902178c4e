/* Graph files in each format. A puzzle's name spells out its edges, so it shows what was read. */
#include "support/ration.h"
#include "support/support.h"
#include "support/system.h"

#include "base/text.h"

#include <stdio.h>
#include <string.h>

/* A square with a roof on one side. */
#define HOUSE "graph:5:1-2,1-4,2-3,2-5,3-4-5"
#define PATH "graph:3:1-2-3"

struct graph_text {
    const char *text;
    const char *expected; /* The name, or "!" and the error, in which * stands for anything. */
};

static void assert_graphs(fifteen_context *context, const struct graph_text *cases, size_t count)
{
    size_t wrong = 0;
    for (const struct graph_text *at = cases; at < cases + count; at++) {
        fifteen_puzzle *puzzle;
        fifteen_puzzle_parse_graph(context, at->text, strlen(at->text), &puzzle);
        const char *found = puzzle ? fifteen_puzzle_name(puzzle) : fifteen_context_error(context);
        bool refused = at->expected[0] == '!';
        if (refused == (puzzle != NULL) || !fits_pattern(at->expected + refused, found)) {
            print_error("%s\n-- gave --\n%s\n\n", at->text, found);
            wrong++;
        }
        fifteen_puzzle_free(puzzle);
    }
    assert_int_equal(wrong, 0);
}

static void edge_lists_have_many_spellings(void **state)
{
    static const struct graph_text cases[] = {
        {"1 2\n2 3\n3 4\n4 1\n4 5\n2 5\n", HOUSE},
        {"0 1\n1 2\n2 3\n3 0\n3 4\n1 4", HOUSE},
        {"1-2-3-4-1, 4 - 5\n2 -- 5;", HOUSE},
        {"[[1, 2], [2, 3], [3, 4],\n [4, 1], [4, 5], [2, 5]]", HOUSE},
        {"5 7\n1 2\n2 3\n3 4\n4 1\n4 5\n2 5\n5 2\n", HOUSE},
        {"\xef\xbb\xbfMy graph\r\n\r\n\"u\";\"v\"\r\n\"1\";\"2\"\r\n2;3\r\n;\r\n", PATH},
        {"Source,Target,Weight\n1,2,0.5\n2,3,7\n", PATH},
        {"# a comment\n% another\n1\t2 # and one more\n2 3 // at last", PATH},
        {"0 1 {}\n1 2 {'weight': 3}\n", PATH},
        {"1.0e+00 2.0e+00\n2.0e+00 3.0e+00\n", PATH},
        {"1 2\n2 1\n2 2\n3 2\n", PATH},
        {"4\n1 2\n2 3\n", "graph:4:1-2-3"},
        {"3\n0 1\n1 2\n", PATH},
        {"2\n", "graph:2:1"},
        {"[(1, 2, {'weight': 3}), (2, 3, {})]", PATH},
        {"Number of vertices: 4\nNumber of edges: 2\n1 2\n2 3\n", "graph:4:1-2-3"},
        {"{\"n\": 4,\n \"edges\": [[1, 2], [2, 3]]}", "graph:4:1-2-3"},
        {"{{1, 2},\n {2, 3}}", PATH},
        {"edges = [(np.int64(1), np.int64(2)),\n (2, 3)]", PATH},
        {"Edges from A to B\n4\n1 2\n2 3\n", "graph:4:1-2-3"},
        {"Small path\nmade in 2024\n1 2 {'a': 1}\n2 3 {}\n", PATH},
        {"source target\n1 - 2\n2 - 3\n", PATH},
    };
    assert_graphs(*state, cases, COUNT(cases));
}

static void bad_edge_lists_get_the_line_and_cause(void **state)
{
    static const struct graph_text cases[] = {
        {"", "!no edge was found*"},
        {"a b\nb c\n", "!no edge was found*"},
        {"1 2\n2 -> 3\n", "!line 2: directed*"},
        {"1 2\n2 <- 3\n", "!line 2: directed*"},
        {"1 2\n2\n3 4\n", "!line 2: an edge needs two vertices"},
        {"1-2-\n", "!line 1: an edge needs two vertices"},
        {"1-2 3\n", "!line 1: no dash joins 3*"},
        {"1 2 3\n2 3\n", "!line 1: \"3\" follows*"},
        {"1 2\n2 -3\n", "!line 2: \"-3\" is not*"},
        {"-1 2\n2 3\n", "!line 1: \"-1\" is not*"},
        {"1 2\n2 3.5\n", "!line 2: \"3.5\" is not*"},
        {"hub 1\n1 2\n", "!line 1: \"hub\" is not*DOT*"},
        {"about 1,2\n2,3\n", "!line 1: \"about\" is not*"},
        {"1,2\n#REF!,3\n", "!line 2: \"#REF!\" is not*"},
        {"1 2\nthe end\n", "!line 2: \"the\" is not*"},
        {",5\n1,2\n", "!line 1: an edge needs two vertices"},
        {"c 1\n1 2\n", "!line 1: \"c\" is not*"},
        {"1 2 {3 4}\n", "!line 1: \"{3 4}\" follows*"},
        {"my first two: 1-2-3\n3-4\n", "!line 1: \"my\" is not*"},
        {"2024-01-02\n2024-02-03\n", "!line 1: 2024-01-02 is a date*"},
        {"3\n1 2\n\n2 4\n", "!line 4: vertex 4 is out of range*1 to 3"},
        {"3\n2 3\n0 1\n", "!line 2: vertex 3 is out of range*vertex 0*"},
        {"4 3\n1 2\n2 3\n1 4\n", "!line 1: this may be an edge, or*"},
        {"1 2\n2 1000001\n", "!line 2: *limit of 1,000,000 vertices"},
        {"99999999999 1\n1 2\n", "!line 1: *limit of 1,000,000 vertices"},
    };
    assert_graphs(*state, cases, COUNT(cases));
}

static void tables_are_read_by_their_headings(void **state)
{
    static const struct graph_text cases[] = {
        {",source,target\n0,0,1\n1,1,2\n", PATH},
        {",a,b\n0,1,2\n1,2,3\n", PATH},
        {"source,weight,target\n1,5,2\n2,5,3\n", PATH},
        {"id;Node 1;Node 2;cost\n7;1;2;0,5\n;;;\n8;2;3\n", PATH},
        {"FromNodeId\tlabel\tToNodeId\n1\t#f00\t2\n2\t\t3\n", PATH},
        {"Roads,,\n\nname,u,v\n\"a, \"\"b\"\"\n4,5,6\",1,2\n# x,3,4\nc,2,3 # last\n", PATH},
        {"   source  target\n0       1       2\n1       2       3\n", PATH},
        {"Weight  Node A  Node B\n     9       1       2\n     9       2       3\n", PATH},
        {"| w | from | to |\n|--:|--:|--:|\n| 4 | 1 | 2 |\n| 4 | 2 | 3 |\n", PATH},
        {"city1,distance,city2\n1,8,2\n2,8,3\n", PATH},
        {"source target\n1 2 0.5\n2 3 7\n", PATH},
        {"source,target\n3,2\n2,1\n1,2\n", PATH},
        {"target,source,\n2,1,0\n3,2,1\n", PATH},
        {"\"u\" \"v\" \"w\"\n\"7\" 1 2 9\n\"4\" 2 3 9\n", PATH},
        {"u,v,w\n1,1,2,9\n2,2,3,9\n", "!line 1: *more columns than headings*"},
        {"Small,path,\n1,2,3\n", "!line 2: \"3\" follows*"},
        {"a,b,c\n1,2,3\n", "!line 2: \"3\" follows*source and target*"},
        {"id,x,y\n1,2,3\n", "!line 2: \"3\" follows*"},
        {"from,x,y\n1,2,3\n", "!line 2: \"3\" follows*"},
        {"node,neighbor1,neighbor2\n1,2,3\n", "!line 2: \"3\" follows*"},
        {"Weight of edges\n1 2 3\n", "!line 2: \"3\" follows*"},
        {"node,weight\n1,5\n", "!line 1: the headings name one vertex*"},
        {"source,weight,target\n1,5\n", "!line 2: *column 3 is empty"},
        {"source,weight,target\n1,0,5,2\n", "!line 2: the row has 4 values, but line 1 has 3*"},
        {"source target weight\n1 2 5\n2   5\n", "!line 3: the row has 2 values*"},
        {"from,to\n1,5,2\n2,5,3\n", "!line 1: *more columns than headings*"},
        {"source,target\na,b\n1,2\n", "!line 2: \"a\" is not*"},
        {"id,source,target\n#1,1,2\n2,2,3\n", "!line 2: this may be a row or a comment*"},
        {"source,target,label\n1,2,\"x\n2,3,y\n", "!line 2: a quote is never closed"},
        {"Source,Target,Type\n1,2,Directed\n", "!line 2: directed*"},
    };
    assert_graphs(*state, cases, COUNT(cases));
}

enum { MAX_COLUMNS = 5, TABLE_ROWS = 6 };

/* Writes the house with its columns in any order, among numbers that could pass for vertices.
 * `damaged` is the row that gets one value too many, if any. */
static void write_table(struct text *table, struct random *random, uint32_t damaged)
{
    static const char *const ends[][2] = {
        {"source", "target"}, {"From", "To"}, {"u", "v"}, {"node1", "node2"}, {"src_id", "dst_id"}};
    static const char *const separators[] = {",", ";", "\t", "   ", " | ", ", "};
    static const uint32_t edges[TABLE_ROWS][2] = {{1, 2}, {2, 3}, {3, 4}, {4, 1}, {4, 5}, {2, 5}};
    const char *const *pair = ends[random_below(random, COUNT(ends))];
    const char *headings[MAX_COLUMNS] = {pair[0], pair[1], "weight", "id", "year"};
    const char *separator = separators[random_below(random, COUNT(separators))];
    const char *quote = random_below(random, 2) ? "\"" : "";
    uint32_t columns = 2 + random_below(random, MAX_COLUMNS - 1);
    uint32_t order[MAX_COLUMNS] = {0};
    for (uint32_t i = 1; i < columns; i++) {
        uint32_t other = random_below(random, i + 1);
        order[i] = order[other];
        order[other] = i;
    }
    for (uint32_t i = 0; i < columns; i++)
        text_printf(table, "%s%s%s%s", quote, headings[order[i]], quote,
                    i + 1 < columns ? separator : "\n");
    for (uint32_t row = 0; row < TABLE_ROWS; row++) {
        for (uint32_t i = 0; i < columns; i++) {
            uint32_t value = order[i] < 2 ? edges[row][order[i]] : 1 + random_below(random, 5);
            text_printf(table, "%s%s%u%s", i > 0 ? separator : "", quote, value, quote);
            if (row == damaged && order[i] == columns - 1)
                text_printf(table, "%s3", separator);
        }
        text_append_char(table, '\n');
    }
}

static void random_tables_give_their_graph_or_a_refusal(void **state)
{
    struct random random = {13};
    for (int round = 0; round < 4000; round++) {
        uint32_t damaged = random_below(&random, 2 * TABLE_ROWS);
        struct text table = {.context = *state};
        write_table(&table, &random, damaged);
        char *text;
        assert_ok(text_finish(&table, &text));
        fifteen_puzzle *puzzle;
        fifteen_puzzle_parse_graph(*state, text, strlen(text), &puzzle);
        if (puzzle ? strcmp(fifteen_puzzle_name(puzzle), HOUSE) != 0 : damaged >= TABLE_ROWS)
            fail_msg("%s", text);
        fifteen_puzzle_free(puzzle);
        fifteen_text_free(*state, text);
    }
}

static void dimacs_keeps_to_its_header(void **state)
{
    static const struct graph_text cases[] = {
        {"c 1 2\np edge 3 2\nn 1 7\ne 1 2\nc 1 3\ne 2 3\n", PATH},
        {"Small path\nc from to\nc by: 1 2\np edge 3 2\ne 1 2\ne 2 3\n", PATH},
        {"p col 3 4\ne 1 2\ne 2 3\n", PATH},
        {"p tw 3 2\n1 2\n2 3\n", PATH},
        {"p edge 3 2\ne 1 2\ne 2 4\n", "!line 3: vertex 4 is out of range*"},
        {"p edge 3 2\ne 0 1\ne 1 2\n", "!line 2: vertex 0 is out of range*"},
        {"p edge 3 3\ne 1 2\ne 2 3\n", "!line 1: *given as 3, but the file has 2"},
        {"p sp 3 2\na 1 2 5\n", "!line 2: directed*"},
        {"p edge 3\ne 1 2\n", "!line 1: write the numbers*"},
        {"p edge 2 1\ne 1 2\np edge 2 1\n", "!line 3: *once*"},
        {"p edge 2000000 1\n", "!line 1: *limit*"},
        {"p edge 0 0\n", "!the graph has no vertices"},
    };
    assert_graphs(*state, cases, COUNT(cases));
}

static void graph6_is_one_whole_graph(void **state)
{
    static const struct graph_text cases[] = {
        {"DQc\n", "graph:5:1-3,1-5,2-4-5"},
        {">>graph6<<Bg\r\n", PATH},
        {"~??Bg", PATH},
        {"DQ\n", "!line 1: *5 vertices it is too short"},
        {"DQcc\n", "!line 1: *too long"},
        {"Bg\nBw\n", "!line 2: a second graph*"},
        {">>graph6<<Bg\n>>graph6<<Bw\n", "!line 2: a second graph*"},
        {"Bg\n>>graph6<<Bw\n", "!line 2: a second graph*"},
        {">>graph6<<Bg 17\n", "!line 1: *followed by other text"},
        {">>sparse6<<:Fa@x^", "!line 1: sparse6*"},
        {"&DI?AO?", "!line 1: directed*"},
        {":Fa@x^", "!line 1: sparse6*"},
        {"~~~~~~~~", "!line 1: *limit*"},
    };
    assert_graphs(*state, cases, COUNT(cases));
}

static void dot_has_numbers_or_names(void **state)
{
    static const struct graph_text cases[] = {
        {"graph { 5 -- 4 -- 3 -- 2 -- 1 -- 4; 2 -- 5 }", HOUSE},
        {"graph { a -- b -- c -- d -- a; e -- {d b} }", HOUSE},
        {"graph { 30 -- 20; 20 -- 0 }", PATH},
        {"graph { x; y; z; z -- y; y -- x }", PATH},
        {"/* c -- d */ strict Graph \"G\" {\n rankdir=LR; node [label=\"a -- b]\", h=-1.5]\n"
         " // 7 -- 8\n subgraph s { \"New York\":n -- B [label=<<b>x</b>>] }\n \"B\" -- \"node\" }",
         PATH},
        {"graph { 1 -- 2; 3 }", "graph:3:1-2"},
        {"\ndigraph { a -> b }", "!line 2: directed*"},
        {"graph {\n a -- b\n b -> c }", "!line 3: directed*"},
        {"graph {\n a -- b [dir=forward] }", "!line 2: directed*"},
        {"graph {\n a -- b\n", "!line 3: *cut short*"},
        {"graph {\n a -- b [x=1\n b -- c [y=2] }", "!line 3: *is a ] missing?"},
        {"graph { a - b }", "!line 1: \"-\" is not*"},
        {"graph { a -- ; }", "!line 1: \";\" is not a vertex"},
        {"graph { a -- b }\ngraph { c }", "!line 2: *has ended"},
    };
    assert_graphs(*state, cases, COUNT(cases));
}

/* Graphviz gives the same edges for each that is read. */
static void dot_follows_its_grammar(void **state)
{
    static const struct graph_text cases[] = {
        {"graph { {1 3} -- 2 }", PATH},
        {"graph { {1 2} -- {3 4} }", "graph:4:1-3,1-4,2-3,2-4"},
        {"graph { 1 -- {2} -- 3 }", PATH},
        {"graph { 1, 3 -- 2 }", PATH},
        {"graph { 2 -- subgraph { {1} rank=same; subgraph s {3} } }", PATH},
        {"graph { 1 -- { 2 -- 3 } }", "graph:3:1-2,1-3,2-3"},
        {"graph { subgraph s {1} subgraph s {3} 2 -- subgraph s {} }", PATH},
        {"graph { {subgraph s {1}} 2 -- subgraph s {3} }", "graph:3:2-3"},
        {"graph { subgraph s {1} -- 2 -- subgraph s {3} -- 4 }", "graph:4:1-2,1-4,2-3-4"},
        {"graph { 1 -- {} -- 2 }", "graph:2:1"},
        {"graph { -1--7; -1---10 }", PATH},
        {"graph { .5 -- 10; .5 -- 0.25 }", PATH},
        {"graph { ab -- c; c -- d; \"a\" /* */ +\n \"b\" -- c }", PATH},
        {"graph { ab -- c; c -- d; \"a\\\r\nb\" -- c }", PATH},
        {"graph { \"a\\\"\" -- \"b\\\\\" -- c; <a\"> }", PATH},
        {"graph { \"a\nb\" -- c -- \"a\tb\" }", PATH},
        {"graph { 1-2; 2-3 }", "!line 1: *1-2 needs quotes; an edge is*"},
        {"graph { 1a -- 1b }", "!line 1: *1a needs quotes"},
        {"graph { a -- node }", "!line 1: *node needs quotes"},
        {"graph { a -- b, c -- d }", "!line 1: a comma*ambiguous*"},
        {"graph { \"a\" + b }", "!line 1: \"+\" is not*"},
        {"graph { a -- subgraph s; b }", "!line 1: \";\" is not the {*"},
        {"graph { {a --} b }", "!line 1: \"}\" is not a vertex"},
    };
    assert_graphs(*state, cases, COUNT(cases));
}

static fifteen_status read_graph(fifteen_context *context, const char *text)
{
    fifteen_puzzle *puzzle;
    fifteen_status status = fifteen_puzzle_parse_graph(context, text, strlen(text), &puzzle);
    fifteen_puzzle_free(puzzle);
    return status;
}

static void every_failed_allocation_is_reported_and_leaks_nothing(void **state)
{
    (void)state;
    assert_survives_failures(read_graph, "1 2\n2 3\n");
    assert_survives_failures(read_graph, "label,u,v\n\"a\nb\",1,2\n");
    assert_survives_failures(read_graph, "Bg");
    assert_survives_failures(read_graph, "graph { 1 -- {2 -- 3} -- subgraph s {4} }");
}

/* Whatever a damaged file is read as, its name must make the same puzzle again. */
static void damaged_files_are_refused_or_give_a_sound_puzzle(void **state)
{
    static const char *const texts[] = {
        "u,v\n1 2\n2-3-4 # c\n(4, 1)\n", "p edge 3 2\ne 1 2\ne 2 3\n", ">>graph6<<DQc\n",
        "graph g { a -- {b c} [x=\"y\"]; c:n }", ",from,w,to\n0,1,\"a\",2\n1,2,7,3\n"};
    static const char marks[] = "0139 \n-></*#\"\\[]{}~ep\xff";
    struct random random = {15};
    size_t sound = 0;
    for (int round = 0; round < 20000; round++) {
        char text[64];
        size_t length = strlen(texts[round % 5]);
        memcpy(text, texts[round % 5], length);
        for (int i = round % 3; i >= 0; i--)
            text[random_below(&random, (uint32_t)length)] =
                marks[random_below(&random, sizeof marks)];
        fifteen_puzzle *puzzle;
        fifteen_puzzle *again;
        if (fifteen_puzzle_parse_graph(*state, text, length, &puzzle) != FIFTEEN_OK)
            continue;
        assert_ok(fifteen_puzzle_create(*state, fifteen_puzzle_name(puzzle), &again));
        assert_string_equal(fifteen_puzzle_name(puzzle), fifteen_puzzle_name(again));
        fifteen_puzzle_free(puzzle);
        fifteen_puzzle_free(again);
        sound++;
    }
    assert_in_range(sound, 1000, 19000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(edge_lists_have_many_spellings),
        cmocka_unit_test(bad_edge_lists_get_the_line_and_cause),
        cmocka_unit_test(tables_are_read_by_their_headings),
        cmocka_unit_test(random_tables_give_their_graph_or_a_refusal),
        cmocka_unit_test(dimacs_keeps_to_its_header),
        cmocka_unit_test(graph6_is_one_whole_graph),
        cmocka_unit_test(dot_has_numbers_or_names),
        cmocka_unit_test(dot_follows_its_grammar),
        cmocka_unit_test(every_failed_allocation_is_reported_and_leaks_nothing),
        cmocka_unit_test(damaged_files_are_refused_or_give_a_sound_puzzle),
    };
    return cmocka_run_group_tests(tests, context_setup, context_teardown);
}
