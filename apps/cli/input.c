/* Gathers the boards of the input into chunks. */
#include "input.h"

#include "app.h"
#include "output.h"
#include "reading.h"
#include "units.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

bool operands_name_files(char *const *operands, size_t count)
{
    /* All the operands must exist: "1" and "/" may be files, but are also parts of boards. */
    bool all_exist = true;
    bool any_digit = false;
    for (size_t i = 0; i < count; i++) {
        if (has_extension(operands[i]) || operands[i][0] == '@')
            return true;
        all_exist = all_exist && (strcmp(operands[i], "-") == 0 || access(operands[i], F_OK) == 0);
        any_digit = any_digit || strpbrk(operands[i], "0123456789");
    }
    return all_exist || (!any_digit && operands[0][0] && !strchr(operands[0], ' '));
}

/* The solver builds larger pattern databases when it sees enough boards to repay them, so chunks
 * are large. */
enum { CHUNK_ENTRIES = 8192, CHUNK_CELLS = 1 << 20, MAX_CELLS_IN_ONE_CHUNK = 5 * 1000 * 1000 };

struct input {
    struct app *app;
    chunk_function handle;
    void *user;
    struct chunk chunk;
    size_t capacity; /* How many entries the chunk has room for. */
    size_t cells;    /* The size of its boards and moves. */
    uint64_t total;  /* Entries read so far, in all chunks. */
    uint64_t handed_over;
    struct reading_notes notes;
};

static int widest_id(const struct chunk *chunk)
{
    enum { WIDEST = 24 };
    size_t widest = 0;
    for (size_t i = 0; i < chunk->count; i++) {
        size_t width = chunk->entries[i].id ? strnlen(chunk->entries[i].id, WIDEST) : 0;
        widest = width > widest ? width : widest;
    }
    return widest == 1 ? (int)strlen("id") : (int)widest;
}

static void hand_over(void *user)
{
    struct input *input = user;
    struct chunk *chunk = &input->chunk;
    if (chunk->count > 0 && !app_stopping()) {
        if (input->handed_over == 0)
            chunk->id_width = widest_id(chunk);
        input->handed_over += chunk->count;
        notes_take(&input->notes, chunk);
        input->handle(input->user, chunk);
    }
    for (size_t i = 0; i < chunk->count; i++) {
        fifteen_board_free(chunk->entries[i].board);
        fifteen_board_free(chunk->entries[i].goal);
        free(chunk->entries[i].moves);
        free(chunk->entries[i].notation);
        free(chunk->entries[i].id);
        free(chunk->entries[i].note);
        free(chunk->entries[i].error);
    }
    chunk->count = 0;
    input->cells = 0;
    output_flush();
}

static void on_idle(void *user)
{
    const struct input *input = user;
    if (!input->app->wants_one_chunk)
        hand_over(user);
}

static void make_room(struct input *input)
{
    struct chunk *chunk = &input->chunk;
    if (!input->app->wants_one_chunk) {
        if (chunk->count == CHUNK_ENTRIES || input->cells >= CHUNK_CELLS)
            hand_over(input);
    } else if (input->cells + chunk->count > MAX_CELLS_IN_ONE_CHUNK) {
        die(EXIT_BAD_INPUT, "with a checkpoint, the input is past the limit of 5,000,000 cells");
    } else if (chunk->count == input->capacity) {
        input->capacity *= 2;
        chunk->entries =
            allocated(realloc(chunk->entries, input->capacity * sizeof *chunk->entries));
    }
}

static char *copy_of(const char *text)
{
    return text ? allocated(strdup(text)) : NULL;
}

static void add_entry(struct input *input, struct entry entry, const char *error)
{
    entry.error = copy_of(error);
    make_room(input);
    input->chunk.entries[input->chunk.count++] = entry;
    input->cells += entry.board ? fifteen_puzzle_cells(fifteen_board_puzzle(entry.board)) : 0;
    input->cells += entry.moves ? strlen(entry.moves) : 0;
    input->cells += entry.id ? strlen(entry.id) : 0;
    input->total++;
}

static void read_stream(struct input *input, struct stream *stream)
{
    struct app *app = input->app;
    fifteen_reader_options options = {.struct_size = sizeof options,
                                      .puzzle = app->puzzle,
                                      .goal = app->goal,
                                      .only = arguments_text(app->arguments, &option_only),
                                      .keep_moves = app->wants_moves,
                                      .column = arguments_text(app->arguments, &option_column),
                                      .pairs = arguments_have(app->arguments, &option_pairs)};
    fifteen_reader *reader;
    app_require(app, fifteen_reader_create(app->context, &options, stream_read, stream, &reader));
    for (bool more = true; more;) {
        struct entry entry = {.file = stream->name};
        entry.status = fifteen_reader_next(reader, &entry.board, &entry.goal);
        entry.line = fifteen_reader_line(reader);
        if (entry.status == FIFTEEN_END)
            break;
        const char *notation;
        entry.moves = copy_of(fifteen_reader_moves(reader, &notation));
        entry.notation = entry.moves ? copy_of(notation) : NULL;
        entry.id = copy_of(fifteen_reader_id(reader, &entry.id_is_integer));
        entry.note = copy_of(fifteen_reader_note(reader));
        const char *error =
            stream->error ? strerror(stream->error) : fifteen_context_error(app->context);
        add_entry(input, entry, entry.board ? NULL : error);
        more = !app_stopping() && entry.status != FIFTEEN_IO_ERROR &&
               entry.status != FIFTEEN_NO_MEMORY;
    }
    fifteen_reader_free(reader);
}

static void read_file(struct input *input, const char *path)
{
    struct stream stream = {.on_idle = on_idle, .user = input};
    int error = stream_open(&stream, path);
    if (error) {
        add_entry(input, (struct entry){.status = FIFTEEN_BAD_INPUT, .file = stream.name},
                  strerror(error));
        return;
    }
    read_stream(input, &stream);
    stream_close(&stream);
}

static void read_operands(struct input *input, char *const *operands, size_t count)
{
    char *text = join_words((const char *const *)operands, count);
    read_stream(input, &(struct stream){.text = text, .text_length = strlen(text)});

    /* A single word that is no board may have been meant as a file. */
    struct entry *entry = &input->chunk.entries[0];
    if (input->total == 1 && entry->error && !strpbrk(text, " \t\n,;") &&
        text[strspn(text, "0123456789/")]) {
        char *cause = entry->error;
        if (asprintf(&entry->error, "there is no file \"%.200s\", nor is it a board: %s", text,
                     cause) < 0)
            allocated(NULL);
        free(cause);
    }
    free(text);
}

/* Whether an operand with no digit is a board rather than a missing file, as its goal has none. */
static bool is_in_letters(const struct app *app, const char *operand)
{
    return app->goal && !strpbrk(app->goal, "123456789") && strpbrk(app->goal, "/ \n") &&
           !names_stream(operand) && access(operand, F_OK) != 0;
}

void input_read(struct app *app, char *const *operands, size_t count, chunk_function handle,
                void *user)
{
    struct input input = {
        .app = app, .handle = handle, .user = user, .capacity = CHUNK_ENTRIES, .notes.app = app};
    input.chunk.entries = allocated(calloc(CHUNK_ENTRIES, sizeof *input.chunk.entries));
    if (count == 0) {
        read_file(&input, "-");
    } else if (operands_name_files(operands, count) && !is_in_letters(app, operands[0])) {
        for (size_t i = 0; count > 1 && i < count; i++)
            if ((int)strlen(operands[i]) > input.chunk.name_width)
                input.chunk.name_width = (int)strlen(operands[i]);
        for (size_t i = 0; i < count && !app_stopping(); i++)
            read_file(&input, operands[i]);
    } else {
        read_operands(&input, operands, count);
    }
    input.chunk.alone = input.total == 1;
    hand_over(&input);
    notes_finish(&input.notes);
    free(input.chunk.entries);
}

fifteen_writer *entry_begin_record(const struct app *app, const struct entry *entry)
{
    fifteen_writer *record = app_begin_record(app);
    if (entry->id_is_integer)
        fifteen_record_integer(record, "id", strtoll(entry->id, NULL, 10));
    else if (entry->id)
        fifteen_record_string(record, "id", entry->id);
    if (entry->note)
        fifteen_record_string(record, "note", entry->note);
    return record;
}

void entry_fail(struct app *app, const struct entry *entry, fifteen_status status,
                const char *message)
{
    app_note_status(app, status);
    if (app->json) {
        fifteen_writer *record = entry_begin_record(app, entry);
        fifteen_record_string(record, "error", message);
        fifteen_record_integer(record, "line", (int64_t)entry->line);
        if (entry->file)
            fifteen_record_string(record, "file", entry->file);
        app_end_record(app);
    }
    if (entry->file && entry->line > 0)
        complain("%s, line %" PRIu64 ": %s", entry->file, entry->line, message);
    else if (entry->file)
        complain("%s: %s", entry->file, message);
    else if (entry->line > 1)
        complain("line %" PRIu64 ": %s", entry->line, message);
    else
        complain("%s", message);
}

bool entry_good(struct app *app, const struct entry *entry)
{
    if (entry->error)
        entry_fail(app, entry, entry->status, entry->error);
    return !entry->error;
}

void entry_print_place(const struct chunk *chunk, const struct entry *entry)
{
    if (chunk->name_width > 0)
        print_user_text(STYLE_FAINT, entry ? entry->file : "file", chunk->name_width + 1);
    if (entry)
        print_styled(STYLE_FAINT, "%5" PRIu64 "  ", entry->line);
    else
        print_styled(STYLE_FAINT, "%5s  ", "line");
    if (chunk->id_width > 0) {
        print_user_text(STYLE_FAINT, entry ? entry->id : "id", chunk->id_width);
        print("  ");
    }
}

void entry_print_section(const struct entry *entry)
{
    print_styled(STYLE_STRONG, "== ");
    print_user_text(STYLE_STRONG, entry->file, 0);
    print_styled(STYLE_STRONG, "%sline %" PRIu64 " ==", entry->file ? ", " : "", entry->line);
    print("\n");
}

void batch_counts_add(struct batch_counts *counts, fifteen_status status)
{
    counts->total++;
    if (status == FIFTEEN_OK)
        counts->done++;
    else if (status == FIFTEEN_UNSOLVABLE)
        counts->unsolvable++;
    else if (status == FIFTEEN_TIME_LIMIT || status == FIFTEEN_MEMORY_LIMIT ||
             status == FIFTEEN_CANCELLED)
        counts->unfinished++;
    else
        counts->failed++;
}

void batch_counts_print(const struct batch_counts *counts, const char *done)
{
    print("%s board%s: %s %s", format_count(counts->total).text, plural(counts->total),
          format_count(counts->done).text, done);
    if (counts->unsolvable > 0)
        print(", %s unsolvable", format_count(counts->unsolvable).text);
    if (counts->unfinished > 0)
        print(", %s unfinished", format_count(counts->unfinished).text);
    if (counts->failed > 0)
        print(", %s with errors", format_count(counts->failed).text);
}
