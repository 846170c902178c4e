/* All that a program needs of the library's insides to spread its work over other processes. */
#ifndef FIFTEEN_SOLVE_SPREADING_H
#define FIFTEEN_SOLVE_SPREADING_H

#include "base/memory.h"
#include "base/varint.h"
#include "ida/search.h"
#include "platform/machine.h"
#include "solve/batch.h"

#endif
