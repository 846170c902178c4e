/* fifteen explain */
#include "explain/page.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static const struct option option_proof = {
    "method", "NAME", "permutation (the default), inversions, snake or cycles"};
static const struct option option_format = {"format", "NAME", "text (the default) or markdown"};
static const struct option option_path = {
    "path", "CELLS",
    "The snake's path through every cell, such as 1,2,4,3;\nimplies --method snake"};

/* In the order of fifteen_proof. */
static const char *const proof_names[] = {"permutation", "inversions", "snake", "cycles", NULL};
static const char *const format_names[] = {"text", "markdown", NULL};

struct explaining {
    struct app *app;
    fifteen_working_options options;
    struct page page;
    bool printed;
};

/* Numbers with spaces, commas or dashes between them, in brackets or not. The caller frees them. */
static uint32_t *parse_path(const char *text, size_t *length)
{
    static const char separators[] = " \t\r\n,->()[]";
    uint32_t *path = allocated(calloc(strlen(text) + 1, sizeof *path));
    *length = 0;
    while (*(text += strspn(text, separators))) {
        char *end;
        unsigned long long cell = strtoull(text, &end, 10);
        size_t size = strcspn(text, separators);
        if (!isdigit((unsigned char)*text) || end != text + size || cell == 0 || cell > UINT32_MAX)
            die(EXIT_BAD_INPUT, "--path takes cells, which are numbered from 1, not \"%.*s\"",
                size < 20 ? (int)size : 20, text);
        path[(*length)++] = (uint32_t)(cell - 1);
        text = end;
    }
    return path;
}

static void print_heading(struct explaining *explaining, const struct entry *entry)
{
    print("%s", explaining->printed ? "\n" : "");
    print_styled(STYLE_STRONG, "%s %s%s%s %" PRIu64,
                 explaining->page.markdown ? "#" : "==", entry->file ? entry->file : "",
                 entry->file ? ", " : "", entry->file ? "line" : "Line", entry->line);
    print("\n\n");
    explaining->printed = true;
}

static void explain_entry(struct explaining *explaining, const struct entry *entry, bool alone)
{
    struct app *app = explaining->app;
    fifteen_working *working;
    fifteen_status status =
        fifteen_working_create(entry->board, entry->goal, &explaining->options, &working);
    if (status != FIFTEEN_OK) {
        entry_fail(app, entry, status, fifteen_context_error(app->context));
        return;
    }
    explaining->page.entry = entry;
    explaining->page.working = working;
    if (!app->json && !alone)
        print_heading(explaining, entry);
    if (app->json)
        page_record(&explaining->page);
    else
        page_print(&explaining->page);
    if (!fifteen_working_findings(working)->solvable)
        app_raise(app, EXIT_NO);
    fifteen_working_free(working);
}

static void explain_chunk(void *user, const struct chunk *chunk)
{
    struct explaining *explaining = user;
    for (size_t i = 0; i < chunk->count && !app_stopping(); i++)
        if (entry_good(explaining->app, &chunk->entries[i]))
            explain_entry(explaining, &chunk->entries[i], chunk->alone);
}

static fifteen_proof choose_proof(const struct arguments *arguments)
{
    fifteen_proof proof = (fifteen_proof)arguments_choice(arguments, &option_proof, proof_names);
    if (!arguments_have(arguments, &option_path))
        return proof;
    if (arguments_have(arguments, &option_proof) && proof != FIFTEEN_PROOF_SNAKE)
        die(EXIT_BAD_INPUT, "--path goes with --method snake, not %s", proof_names[proof]);
    return FIFTEEN_PROOF_SNAKE;
}

static void run(struct app *app)
{
    const struct arguments *arguments = app->arguments;
    fifteen_proof proof = choose_proof(arguments);
    struct explaining explaining = {
        .app = app,
        .options = {.struct_size = sizeof explaining.options, .proof = proof},
        .page = {.app = app,
                 .method = proof_names[proof],
                 .has_moves = proof == FIFTEEN_PROOF_CYCLES},
    };
    explaining.page.markdown = arguments_choice(arguments, &option_format, format_names) > 0;
    explaining.page.notation =
        (fifteen_notation)arguments_choice(arguments, &option_notation, notation_names);
    const char *cells = arguments_text(arguments, &option_path);
    uint32_t *path = cells ? parse_path(cells, &explaining.options.path_length) : NULL;
    explaining.options.path = path;
    input_read(app, arguments->operands, arguments->operand_count, explain_chunk, &explaining);
    free(path);
}

static const struct option *const options[] = {
    &option_proof,  &option_format,   &option_path, &option_goal,
    &option_puzzle, &option_notation, &option_json, NULL,
};

static const struct example examples[] = {
    {"The full working for Sam Loyd's 14-15 puzzle",
     "fifteen explain 1 2 3 4/5 6 7 8/9 10 11 12/13 15 14 0"},
    {"By counting inversions, to hand in",
     "fifteen explain --method inversions --format markdown 8 1 3/4 0 2/7 6 5"},
    {"As 3-cycles, with their moves", "fifteen explain --method cycles 1 2 3/4 5 7/0 8 6"},
    {"On a graph, along a path of your choice",
     "fifteen explain --puzzle theta0 --path 7,1,2,3,4,5,6 2 1 3 4 5 6 0"},
    {NULL, NULL},
};

static const struct offer offers[] = {
    {&option_proof, proof_names}, {&option_format, format_names}, {NULL, NULL}};

const struct command explain_command = {
    .name = "explain",
    .operands = "[INPUT]",
    .summary = "Show the working, step by step, for whether a board can be solved",
    .details =
        "Each method is a proof of its own:\n  permutation  the board's sign against the blank's "
        "distance; on other puzzles,\n               or with several blanks or colours, the case "
        "that applies\n  inversions   the count, with the rule for odd and even widths\n  snake    "
        "    the tiles' order along a path through every cell (Archer)\n  cycles       the board "
        "as a product of 3-cycles, each with its moves\nPast 64 cells the working is summarised. "
        "For an unsolvable board the exit code\nis 1.\n\n" INPUT_HELP,
    .options = options,
    .examples = examples,
    .offers = offers,
    .run = run,
};
