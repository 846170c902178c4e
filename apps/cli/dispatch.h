/* Finds the command that was asked for, and runs it. */
#ifndef FIFTEEN_CLI_DISPATCH_H
#define FIFTEEN_CLI_DISPATCH_H

#include "output.h"

/* Runs the command line, and flushes the output. Call output_start() first. */
enum exit_code dispatch(int argc, char **argv);

#endif
