/* The public functions of an analysis, which leave the game's theory to a strategy. */
#include "nim/analysis.h"

#include "base/memory.h"

static const struct nim_strategy *const strategies[] = {
    [NIM_NORMAL] = &bouton_strategy,    [NIM_MISERE] = &bouton_strategy,
    [NIM_SUBTRACT] = &sprague_strategy, [NIM_OCTAL] = &sprague_strategy,
    [NIM_MOORE] = &moore_strategy,      [NIM_WYTHOFF] = &wythoff_strategy,
};

/* Heaps that fit a word are summed separately, so that one huge heap does not slow down a million
 * small ones. */
bool analysis_sum_heaps(fifteen_nim_analysis *analysis)
{
    struct big *sum = &analysis->sum;
    uint64_t words = 0;
    for (size_t i = 0; i < analysis->position->count; i++) {
        const struct big *size = &analysis->position->heaps[i].size;
        if (big_is_word(size))
            words ^= big_clamp(size);
        else if (!big_xor(analysis->context, sum, sum, size))
            return false;
    }
    return big_xor(analysis->context, sum, sum, BIG(words));
}

static fifteen_status decide(fifteen_nim_analysis *analysis, const fifteen_limits *limits)
{
    fifteen_context *context = analysis->context;
    fifteen_status status = budget_start(&analysis->budget, context, limits);
    if (status != FIFTEEN_OK)
        return status;
    analysis->state = memory_allocate(context, 1, analysis->strategy->state_size);
    status = analysis->state ? analysis->strategy->decide(analysis) : FIFTEEN_NO_MEMORY;
    if (status != FIFTEEN_OK)
        return status == FIFTEEN_NO_MEMORY ? FAIL_NO_MEMORY(context) : status;

    /* The time limit covers only the verdict: the caller lists the moves at its own pace. */
    budget_restart(&analysis->budget, 0, 0);
    analysis->listing = analysis->first_wins ? FIFTEEN_OK : FIFTEEN_END;
    struct text text = {.context = context};
    text_append_big(&text, &analysis->sum);
    return text_finish(&text, &analysis->sum_text);
}

fifteen_status fifteen_nim_analysis_create(fifteen_nim_rules *rules,
                                           const fifteen_nim_position *position,
                                           const fifteen_limits *limits,
                                           fifteen_nim_analysis **analysis)
{
    *analysis = memory_allocate(rules->context, 1, sizeof **analysis);
    if (!*analysis)
        return FAIL_NO_MEMORY(rules->context);
    **analysis = (fifteen_nim_analysis){.context = rules->context,
                                        .rules = rules,
                                        .position = position,
                                        .strategy = strategies[rules->game]};
    rules->other_owners++;
    ((fifteen_nim_position *)position)->other_owners++;
    fifteen_status status = decide(*analysis, limits);
    if (status != FIFTEEN_OK) {
        fifteen_nim_analysis_free(*analysis);
        *analysis = NULL;
    }
    return status;
}

void fifteen_nim_analysis_free(fifteen_nim_analysis *analysis)
{
    if (!analysis)
        return;
    fifteen_context *context = analysis->context;
    if (analysis->state && analysis->strategy->release)
        analysis->strategy->release(analysis);
    memory_free(context, analysis->state);
    nim_move_free(context, &analysis->move);
    big_free(context, &analysis->sum);
    memory_free(context, analysis->sum_text);
    fifteen_nim_rules_free(analysis->rules);
    fifteen_nim_position_free((fifteen_nim_position *)analysis->position);
    memory_free(context, analysis);
}

bool fifteen_nim_analysis_first_wins(const fifteen_nim_analysis *analysis)
{
    return analysis->first_wins;
}

const char *fifteen_nim_analysis_sum(const fifteen_nim_analysis *analysis)
{
    return analysis->sum_text;
}

fifteen_status fifteen_nim_analysis_next_move(fifteen_nim_analysis *analysis)
{
    nim_move_clear(analysis->context, &analysis->move);
    budget_resume(&analysis->budget);
    if (analysis->listing == FIFTEEN_OK)
        analysis->listing = budget_poll(&analysis->budget);
    if (analysis->listing == FIFTEEN_OK)
        analysis->listing = analysis->strategy->next_move(analysis);
    if (analysis->listing != FIFTEEN_OK)
        nim_move_clear(analysis->context, &analysis->move);
    return budget_set_error(&analysis->budget, analysis->listing);
}

static fifteen_status describe_move(const fifteen_nim_analysis *analysis, bool in_words,
                                    char **string)
{
    *string = NULL;
    if (analysis->move.count == 0)
        return FAIL(analysis->context, FIFTEEN_BAD_INPUT,
                    "there is no current move; call fifteen_nim_analysis_next_move() first");
    struct text text = {.context = analysis->context};
    (in_words ? nim_move_write_words : nim_move_write_result)(&text, analysis->position,
                                                              &analysis->move);
    return text_finish(&text, string);
}

fifteen_status fifteen_nim_analysis_move_result(const fifteen_nim_analysis *analysis, char **text)
{
    return describe_move(analysis, false, text);
}

fifteen_status fifteen_nim_analysis_move_words(const fifteen_nim_analysis *analysis, char **text)
{
    return describe_move(analysis, true, text);
}
