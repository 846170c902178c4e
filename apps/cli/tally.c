#include "tally.h"

#include "output.h"
#include "units.h"

void tally_add(struct tally *tally, fifteen_status status)
{
    tally->total++;
    if (status == FIFTEEN_OK)
        tally->done++;
    else if (status == FIFTEEN_UNSOLVABLE)
        tally->unsolvable++;
    else if (status == FIFTEEN_TIME_LIMIT || status == FIFTEEN_MEMORY_LIMIT ||
             status == FIFTEEN_CANCELLED)
        tally->unfinished++;
    else
        tally->failed++;
}

void tally_print(const struct tally *tally, const char *done)
{
    print("%s board%s: %s %s", format_count(tally->total).text, plural(tally->total),
          format_count(tally->done).text, done);
    if (tally->unsolvable > 0)
        print(", %s unsolvable", format_count(tally->unsolvable).text);
    if (tally->unfinished > 0)
        print(", %s unfinished", format_count(tally->unfinished).text);
    if (tally->failed > 0)
        print(", %s with errors", format_count(tally->failed).text);
}
