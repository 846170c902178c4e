#include "progress.h"

#include "app.h"
#include "units.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { LINE_SIZE = 200 };

/* Work that ends sooner would only make the line flicker. */
static const double quiet_seconds = 0.4;

static void PRINTF_LIKE(2, 3) append(char *line, const char *format, ...)
{
    size_t used = strlen(line);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line + used, LINE_SIZE - used, format, arguments);
    va_end(arguments);
}

/* No more exactly than it is known. */
static void append_time_left(char *line, double seconds)
{
    if (seconds < 100)
        append(line, ", %.0f s left", ceil(seconds));
    else if (seconds < 100 * 60)
        append(line, ", %.0f min left", seconds / 60);
    else if (seconds < 48 * 3600)
        append(line, ", %.1f h left", seconds / 3600);
    else
        append(line, ", %.0f days left", seconds / (24 * 3600));
}

static void append_rate(char *line, double nodes_per_second)
{
    bool is_billions = nodes_per_second >= 1e9;
    double rate = nodes_per_second / (is_billions ? 1e9 : 1e6);
    append(line, ", %.*f%c nodes/s", rate < 10, rate, is_billions ? 'G' : 'M');
}

static void describe_search(char *line, const struct app *app, const fifteen_progress *progress)
{
    append(line, "Solving");
    if (app->boards_done > 0)
        append(line, " board %s", format_count(app->boards_done + 1).text);
    if (progress->best_length > 0)
        append(line, ", best %s", format_count(progress->best_length).text);
    if (progress->lower_bound > 0)
        append(line, ", bound %s", format_count(progress->lower_bound).text);
    if (progress->fraction >= 0) {
        append(line, " (%.0f%%", floor(progress->fraction * 100));
        if (progress->seconds_left > 0)
            append_time_left(line, progress->seconds_left);
        append(line, ")");
    }
    if (progress->nodes_per_second > 0)
        append_rate(line, progress->nodes_per_second);
    else if (progress->nodes > 0)
        append(line, ", %s nodes", format_count(progress->nodes).text);
}

void progress_show(void *user, const fifteen_progress *progress)
{
    const struct app *app = user;
    /* Finished results should not wait in a buffer behind a hard board. */
    output_flush();
    /* Tables are worth finishing even if nobody waits for the answer. */
    if (progress->activity != FIFTEEN_ACTIVITY_BUILDING_TABLES)
        output_check_reader();
    double seconds = app_seconds(app);
    if (seconds < quiet_seconds)
        return;
    char line[LINE_SIZE] = "";
    if (progress->activity == FIFTEEN_ACTIVITY_SEARCHING) {
        describe_search(line, app, progress);
    } else if (progress->activity == FIFTEEN_ACTIVITY_COUNTING) {
        append(line, "Counting, %s boards (%.0f%%), %s moves out",
               format_count(progress->nodes).text, progress->fraction * 100,
               format_count(progress->lower_bound).text);
    } else if (progress->activity == FIFTEEN_ACTIVITY_GENERATING) {
        append(line, "Working out the group");
    } else {
        append(line, "%s tables",
               progress->activity == FIFTEEN_ACTIVITY_BUILDING_TABLES ? "Building" : "Verifying");
        if (progress->fraction >= 0)
            append(line, ", %.0f%%", progress->fraction * 100);
    }
    append(line, ", %.0f s", seconds);
    show_status(line);
}
