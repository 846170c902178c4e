#include "source.h"

enum { ENTRIES_IN_A_LINE = 21 };

static void print_entries(const int8_t *entries, unsigned count, FILE *file)
{
    fputs("    {", file);
    for (unsigned i = 0; i < count; i++) {
        if (i > 0)
            fputs(i % ENTRIES_IN_A_LINE == 0 ? ",\n     " : ",", file);
        fprintf(file, "%3d", entries[i]);
    }
    fputs("},\n", file);
}

static void print_filter(const struct filter *filter, FILE *file)
{
    fprintf(file, "  {%d, {\n", filter->output);
    for (unsigned cell = 0; cell < PATCH_CELLS; cell++)
        print_entries(filter->cells[cell], KIND_BLANK, file);
    fputs("   },\n", file);
    print_entries(filter->zones, ZONES, file);
    fputs("  },\n", file);
}

void source_print(const struct weights *weights, FILE *file)
{
    fputs("/* Written by tools/fit; see docs/large-boards.md. Do not edit. */\n"
          "#include \"beam/grid/weights.h\"\n\n"
          "/* clang-format off */\n"
          "const struct weights fitted_weights = {\n .terms = {",
          file);
    for (unsigned term = 0; term < TERMS; term++)
        fprintf(file, "%s%d", term > 0 ? ", " : "", weights->terms[term]);
    fputs("},\n .filters = {\n", file);
    for (unsigned i = 0; i < FILTERS; i++)
        print_filter(&weights->filters[i], file);
    fputs(" },\n};\n/* clang-format on */\n", file);
}
