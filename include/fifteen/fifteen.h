/* libfifteen: sliding-tile puzzles. This header includes the whole API.
 *
 * Rules that hold throughout:
 * - A call that can fail returns a fifteen_status, and fifteen_context_error() says why. It then
 *   leaves NULL in its output pointer, unless its contract says otherwise.
 * - Every object belongs to a context and must be freed before it. Freeing NULL does nothing.
 * - One thread at a time may use a context and its objects. Contexts share no state.
 * - An options struct begins with its own size, so that it can grow. Zero is each field's default,
 *   and NULL stands for all the defaults.
 * - Cells are numbered from 0 in reading order here, and from 1 in text. Tile 0 is a blank. */
#ifndef FIFTEEN_FIFTEEN_H
#define FIFTEEN_FIFTEEN_H

#include <fifteen/board.h>
#include <fifteen/census.h>
#include <fifteen/check.h>
#include <fifteen/context.h>
#include <fifteen/drawing.h>
#include <fifteen/game.h>
#include <fifteen/group.h>
#include <fifteen/lesson.h>
#include <fifteen/moves.h>
#include <fifteen/nim.h>
#include <fifteen/nim_game.h>
#include <fifteen/permutation.h>
#include <fifteen/picture.h>
#include <fifteen/reader.h>
#include <fifteen/review.h>
#include <fifteen/scramble.h>
#include <fifteen/solve.h>
#include <fifteen/tables.h>
#include <fifteen/varikon.h>
#include <fifteen/working.h>

#endif
