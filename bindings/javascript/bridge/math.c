/* JavaScript's Math stands in for the C library's functions that have large tables. It may differ
 * in the last bit, so no result depends on them: they serve drawings and estimates of cost. */
#include "bridge.h"

#include <math.h>

IMPORT_FROM("Math", "sin") double host_sin(double x);
IMPORT_FROM("Math", "cos") double host_cos(double x);
IMPORT_FROM("Math", "log") double host_log(double x);
IMPORT_FROM("Math", "pow") double host_pow(double x, double y);

double sin(double x)
{
    return host_sin(x);
}

double cos(double x)
{
    return host_cos(x);
}

double log(double x)
{
    return host_log(x);
}

double pow(double x, double y)
{
    return host_pow(x, y);
}

/* The compiler turns pow(2, x) into this. */
double exp2(double x)
{
    return host_pow(2, x);
}
