/* The line that shows how long work is going. */
#ifndef FIFTEEN_CLI_PROGRESS_H
#define FIFTEEN_CLI_PROGRESS_H

#include <fifteen/context.h>

/* The library's on_progress; `user` is the app. */
void progress_show(void *user, const fifteen_progress *progress);

#endif
