#include "nim/explain.h"

static void write_explanation(struct text *text, const fifteen_nim_analysis *analysis)
{
    enum nim_game game = analysis->rules->game;
    if (analysis->position->count == 0)
        text_printf(text, "There are no heaps, so the player to move has no move, and has %s.\n\n",
                    game == NIM_MISERE ? "won: in misère play, the last to move loses" : "lost");
    else if (game == NIM_NORMAL || game == NIM_MISERE)
        explain_nim(text, analysis);
    else if (game == NIM_MOORE)
        explain_moore(text, analysis);
    else if (game == NIM_WYTHOFF)
        explain_wythoff(text, analysis);
    else
        explain_grundy(text, analysis);
    text->length -= !text->failed; /* The last empty line. */
}

fifteen_status fifteen_nim_analysis_explain(const fifteen_nim_analysis *analysis, char **text)
{
    *text = NULL;
    /* The caller's analysis may be anywhere in its list of moves. */
    fifteen_nim_analysis *fresh;
    fifteen_status status = fifteen_nim_analysis_create(analysis->rules, analysis->position,
                                                        &analysis->budget.limits, &fresh);
    if (status == FIFTEEN_OK)
        status = fifteen_nim_analysis_next_move(fresh);
    if (status == FIFTEEN_OK || status == FIFTEEN_END) {
        struct text explanation = {.context = analysis->context};
        write_explanation(&explanation, fresh);
        status = text_finish(&explanation, text);
    }
    fifteen_nim_analysis_free(fresh);
    return status;
}
