/* A board drawn in aligned rows, with a dot for a blank. */
#ifndef FIFTEEN_CLI_DIAGRAM_H
#define FIFTEEN_CLI_DIAGRAM_H

#include <fifteen/board.h>

/* Tiles that are where `goal` has them stand out, unless it is NULL. A board with more than 16
 * rows or columns is not drawn, and gives false. */
bool print_diagram(const fifteen_board *board, const fifteen_board *goal, int indent);

#endif
