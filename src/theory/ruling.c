#include "theory/ruling.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void ruling_say(struct ruling *ruling, const char *format, ...)
{
    size_t used = strlen(ruling->reason);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(ruling->reason + used, sizeof ruling->reason - used, format, arguments);
    va_end(arguments);
}

void ruling_set_repair(struct ruling *ruling, uint32_t a, uint32_t b)
{
    ruling->repair[0] = a < b ? a : b;
    ruling->repair[1] = a < b ? b : a;
}
