/* The plain quadratic method for octal games, as a yardstick: it tries every move of every heap.
 *
 * Usage: nim_plain CODE HEAPS SECONDS
 * Prints how many heaps' values it found in the time, and the last of them. */
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { VALUE_LIMIT = 256 };

/* digits[k - 1] says what taking k stones may leave. */
static unsigned next_value(const char *digits, const uint8_t *values, size_t heap)
{
    bool reached[VALUE_LIMIT + 1] = {false};
    for (size_t taken = 1; digits[taken - 1] && taken <= heap; taken++) {
        int digit = digits[taken - 1] - '0';
        size_t rest = heap - taken;
        if (digit & (rest > 0 ? 2 : 1))
            reached[values[rest]] = true;
        size_t splits = digit & 4 ? rest / 2 : 0;
#pragma GCC unroll 8
        for (size_t part = 1; part <= splits; part++)
            reached[values[part] ^ values[rest - part]] = true;
    }
    unsigned value = 0;
    while (reached[value])
        value++;
    return value;
}

int main(int argc, char **argv)
{
    size_t wanted = argc == 4 && strncmp(argv[1], "0.", 2) == 0 ? strtoul(argv[2], NULL, 10) : 0;
    uint8_t *values = wanted > 0 ? calloc(wanted, 1) : NULL;
    if (!values) {
        fputs("usage: nim_plain 0.77 HEAPS SECONDS\n", stderr);
        return 2;
    }
    double ticks = strtod(argv[3], NULL) * CLOCKS_PER_SEC;
    size_t heap = 1;
    for (; heap < wanted && (heap % 256 != 0 || (double)clock() < ticks); heap++) {
        unsigned value = next_value(argv[1] + 2, values, heap);
        if (value == VALUE_LIMIT)
            break;
        values[heap] = (uint8_t)value;
    }
    printf("%zu %u\n", heap, values[heap - 1]);
    free(values);
    return 0;
}
