/* The public working: chooses a method of proof, runs it, and gives access to its steps. */
#include "base/memory.h"
#include "explain/proof/proof.h"
#include "model/board.h"

struct fifteen_working {
    struct proof proof; /* Its pointers to the caller's boards are not used once it is written. */
    fifteen_findings findings;
};

static fifteen_status check_fit(const struct proof *proof, const fifteen_working_options *options)
{
    static const char *const names[] = {"permutation", "inversions", "snake", "cycles"};
    fifteen_context *context = proof->context;
    fifteen_proof method = options->proof;
    if ((unsigned)method > FIFTEEN_PROOF_CYCLES)
        return FAIL(context, FIFTEEN_BAD_INPUT, "there is no method number %d", (int)method);
    if (options->path && method != FIFTEEN_PROOF_SNAKE)
        return FAIL(context, FIFTEEN_BAD_INPUT, "only the method snake follows a path");
    if (method == FIFTEEN_PROOF_PERMUTATION)
        return FIFTEEN_OK;
    if (!proof_is_classic(proof))
        return FAIL(context, FIFTEEN_UNSUPPORTED,
                    "the method %s needs one blank and no repeated tiles; the method permutation "
                    "explains any board",
                    names[method]);
    if (method != FIFTEEN_PROOF_SNAKE && !puzzle_is_grid(proof->puzzle))
        return FAIL(context, FIFTEEN_UNSUPPORTED,
                    "the method %s needs a flat grid, which %s is not; the method permutation "
                    "explains any board",
                    names[method], proof->puzzle->name);
    return FIFTEEN_OK;
}

static fifteen_status prove(struct proof *proof, const fifteen_working_options *options)
{
    switch (options->proof) {
    case FIFTEEN_PROOF_INVERSIONS:
        return prove_by_inversions(proof);
    case FIFTEEN_PROOF_SNAKE:
        return prove_by_snake(proof, options);
    case FIFTEEN_PROOF_CYCLES:
        return prove_by_cycles(proof);
    default:
        return prove_by_permutation(proof);
    }
}

static fifteen_status fill(fifteen_working *working, const fifteen_board *board,
                           const fifteen_board *goal, const fifteen_working_options *options)
{
    struct proof *proof = &working->proof;
    fifteen_status status = proof_create(board, goal, proof);
    if (status == FIFTEEN_OK)
        status = check_fit(proof, options);
    if (status == FIFTEEN_OK)
        status = prove(proof, options);
    working->findings = (fifteen_findings){
        .solvable = proof->solvable,
        .tile_to_cell = proof->start.tile_to_cell,
        .cell_to_tile = proof->start.cell_to_tile,
        .goal_tile_to_cell = proof->goal.tile_to_cell,
        .inversions = proof->start.inversions,
        .goal_inversions = proof->goal.inversions,
        .blank_distance = proof->blank_distance,
        .path = proof->path,
        .slots = proof->slots,
    };
    return status == FIFTEEN_OK ? writer_finish(&proof->writer) : status;
}

fifteen_status fifteen_working_create(const fifteen_board *board, const fifteen_board *goal,
                                      const fifteen_working_options *options,
                                      fifteen_working **working)
{
    *working = NULL;
    fifteen_context *context = board_context(board);
    fifteen_working_options chosen;
    fifteen_board *owned = NULL;
    fifteen_status status = options_copy(context, &chosen, sizeof chosen, options);
    if (status == FIFTEEN_OK)
        status = goal_resolve(board, &goal, &owned);
    if (status == FIFTEEN_OK) {
        *working = memory_allocate(context, 1, sizeof **working);
        status = *working ? fill(*working, board, goal, &chosen) : FAIL_NO_MEMORY(context);
    }
    fifteen_board_free(owned);
    if (status != FIFTEEN_OK) {
        fifteen_working_free(*working);
        *working = NULL;
    }
    return status;
}

void fifteen_working_free(fifteen_working *working)
{
    if (!working)
        return;
    proof_free(&working->proof);
    memory_free(working->proof.context, working);
}

const fifteen_findings *fifteen_working_findings(const fifteen_working *working)
{
    return &working->findings;
}

/* The index of a step's title, or the number of entries if there is no such step. */
static size_t find_step(const struct proof_writer *writer, size_t step)
{
    size_t index = 0;
    while (index < writer->count && !(writer->entries[index].is_title && step-- == 0))
        index++;
    return index;
}

const char *fifteen_working_title(const fifteen_working *working, size_t step)
{
    const struct proof_writer *writer = &working->proof.writer;
    size_t title = find_step(writer, step);
    return title < writer->count ? writer->entries[title].item.text : NULL;
}

const fifteen_item *fifteen_working_item(const fifteen_working *working, size_t step, size_t index)
{
    const struct proof_writer *writer = &working->proof.writer;
    for (size_t i = find_step(writer, step) + 1; i < writer->count && !writer->entries[i].is_title;
         i++)
        if (index-- == 0)
            return &writer->entries[i].item;
    return NULL;
}
