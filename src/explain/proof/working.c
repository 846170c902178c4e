#include "base/memory.h"
#include "explain/proof/proof.h"
#include "model/goal.h"

struct fifteen_working {
    struct study study; /* Once it is written, its boards and puzzle may be gone. */
    fifteen_findings findings;
};

static fifteen_status check_fit(const struct study *study, const fifteen_working_options *options)
{
    static const char *const names[] = {"permutation", "inversions", "snake", "cycles"};
    fifteen_context *context = study->context;
    fifteen_proof proof = options->proof;
    if ((unsigned)proof > FIFTEEN_PROOF_CYCLES)
        return FAIL(context, FIFTEEN_BAD_INPUT, "there is no method number %d", (int)proof);
    if (options->path && proof != FIFTEEN_PROOF_SNAKE)
        return FAIL(context, FIFTEEN_BAD_INPUT, "only the method snake follows a path");
    if (proof == FIFTEEN_PROOF_PERMUTATION)
        return FIFTEEN_OK;
    if (!study_is_classic(study))
        return FAIL(context, FIFTEEN_UNSUPPORTED,
                    "the method %s needs one blank and no repeated tiles; the method permutation "
                    "explains any board",
                    names[proof]);
    if (proof != FIFTEEN_PROOF_SNAKE && !puzzle_is_grid(study->puzzle))
        return FAIL(context, FIFTEEN_UNSUPPORTED,
                    "the method %s needs a flat grid, which %s is not; the method permutation "
                    "explains any board",
                    names[proof], study->puzzle->name);
    return FIFTEEN_OK;
}

static fifteen_status argue(struct study *study, const fifteen_working_options *options)
{
    switch (options->proof) {
    case FIFTEEN_PROOF_INVERSIONS:
        return argue_by_inversions(study);
    case FIFTEEN_PROOF_SNAKE:
        return argue_by_snake(study, options);
    case FIFTEEN_PROOF_CYCLES:
        return argue_by_cycles(study);
    default:
        return argue_by_permutation(study);
    }
}

static fifteen_status fill(fifteen_working *working, const fifteen_board *board,
                           const fifteen_board *goal, const fifteen_working_options *options)
{
    struct study *study = &working->study;
    fifteen_status status = study_create(board, goal, study);
    if (status == FIFTEEN_OK)
        status = check_fit(study, options);
    if (status == FIFTEEN_OK)
        status = argue(study, options);
    working->findings = (fifteen_findings){
        .solvable = study->solvable,
        .tile_to_cell = study->start.tile_to_cell,
        .cell_to_tile = study->start.cell_to_tile,
        .goal_tile_to_cell = study->goal.tile_to_cell,
        .inversions = study->start.inversions,
        .goal_inversions = study->goal.inversions,
        .blank_distance = study->blank_distance,
        .path = study->path,
        .slots = study->slots,
    };
    return status == FIFTEEN_OK ? sheet_finish(&study->sheet) : status;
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
    study_free(&working->study);
    memory_free(working->study.context, working);
}

const fifteen_findings *fifteen_working_findings(const fifteen_working *working)
{
    return &working->findings;
}

/* The index of a step's title, or the number of marks. */
static size_t find_step(const struct sheet *sheet, size_t step)
{
    size_t index = 0;
    while (index < sheet->count && !(sheet->marks[index].is_title && step-- == 0))
        index++;
    return index;
}

const char *fifteen_working_title(const fifteen_working *working, size_t step)
{
    const struct sheet *sheet = &working->study.sheet;
    size_t title = find_step(sheet, step);
    return title < sheet->count ? sheet->marks[title].item.text : NULL;
}

const fifteen_item *fifteen_working_item(const fifteen_working *working, size_t step, size_t index)
{
    const struct sheet *sheet = &working->study.sheet;
    for (size_t i = find_step(sheet, step) + 1; i < sheet->count && !sheet->marks[i].is_title; i++)
        if (index-- == 0)
            return &sheet->marks[i].item;
    return NULL;
}
