/* What `group` found, for people. */
#ifndef FIFTEEN_CLI_GROUP_TEXT_H
#define FIFTEEN_CLI_GROUP_TEXT_H

#include <jansson.h>

/* Takes the record that --json would print. */
void group_print(json_t *record);

#endif
