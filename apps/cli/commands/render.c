/* fifteen render: draws a board or a solution, and saves it as SVG or PNG. */
#include "app.h"
#include "commands/commands.h"
#include "moves_input.h"
#include "render/photo.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <stb_image_write.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

/* The contents of an image file. The caller frees the bytes. */
struct encoded {
    uint8_t *bytes;
    size_t length;
};

enum { RGB = 3, JPEG_QUALITY = 90, MAX_EMBEDDED_SIDE = 2048 };

static void collect(void *user, void *bytes, int length)
{
    struct encoded *file = user;
    file->bytes = allocated(realloc(file->bytes, file->length + (size_t)length));
    memcpy(file->bytes + file->length, bytes, (size_t)length);
    file->length += (size_t)length;
}

/* Encodes the pixels as JPEG or PNG, and frees them. */
static struct encoded compress(uint8_t *pixels, struct image_size size, bool as_jpeg)
{
    struct encoded file = {0};
    int width = (int)size.width;
    int height = (int)size.height;
    if (as_jpeg)
        stbi_write_jpg_to_func(collect, &file, width, height, RGB, pixels, JPEG_QUALITY);
    else
        stbi_write_png_to_func(collect, &file, width, height, RGB, pixels, RGB * width);
    free(pixels);
    allocated(file.bytes);
    return file;
}

static struct image_size photo_size(const fifteen_picture *picture)
{
    struct image_size size;
    fifteen_picture_photo_size(picture, &size.width, &size.height);
    return size;
}

/* The photograph is NULL if the picture has none. Each dies if memory runs out. */
static struct encoded encode_png(const struct app *app, const fifteen_picture *picture,
                                 const struct photo *photo)
{
    struct image_size size;
    fifteen_picture_size(picture, &size.width, &size.height);
    uint8_t *fitted = photo ? photo_fit(photo, photo_size(picture)) : NULL;
    uint8_t *pixels = allocated(malloc((size_t)RGB * size.width * size.height));
    app_require(app, fifteen_picture_paint(picture, fitted, pixels));
    free(fitted);
    return compress(pixels, size, false);
}

/* Encodes the photograph for an SVG, at up to twice the size that it is shown, for dense screens.
 * Encoding it afresh drops the original's metadata, such as where it was taken. */
static struct encoded embed(const fifteen_picture *picture, const struct photo *photo)
{
    struct image_size size = photo_size(picture);
    double detail =
        fmin((double)photo->size.width / size.width, (double)photo->size.height / size.height);
    double room = MAX_EMBEDDED_SIDE / fmax(size.width, size.height);
    double scale = fmax(1, fmin(2, fmin(detail, room)));
    size.width = (uint32_t)lround(size.width * scale);
    size.height = (uint32_t)lround(size.height * scale);
    return compress(photo_fit(photo, size), size, photo->is_jpeg);
}

static struct encoded encode_svg(const struct app *app, const fifteen_picture *picture,
                                 const struct photo *photo)
{
    struct encoded embedded = photo ? embed(picture, photo) : (struct encoded){0};
    char *text;
    app_require(app, fifteen_picture_svg(picture, embedded.bytes, embedded.length, &text));
    free(embedded.bytes);
    struct encoded file = {allocated(strdup(text)), strlen(text)};
    fifteen_text_free(app->context, text);
    return file;
}

static int write_and_close(int descriptor, const uint8_t *bytes, size_t length)
{
    int error = 0;
    for (size_t done = 0; !error && done < length;) {
        ssize_t written = write(descriptor, bytes + done, length - done);
        if (written >= 0)
            done += (size_t)written;
        else if (errno != EINTR)
            error = errno;
    }
    /* Pipes and devices have nothing to flush. */
    if (!error && fsync(descriptor) != 0 && errno != EINVAL)
        error = errno;
    return close(descriptor) != 0 && !error ? errno : error;
}

static int replace(const char *path, mode_t mode, const uint8_t *bytes, size_t length)
{
    const char *slash = strrchr(path, '/');
    char *partial;
    if (asprintf(&partial, "%.*s.fifteen-XXXXXX", slash ? (int)(slash + 1 - path) : 0, path) < 0)
        return ENOMEM;
    int descriptor = mkstemp(partial);
    int error = descriptor < 0 ? errno : 0;
    if (descriptor >= 0) {
        fchmod(descriptor, mode); /* Some file systems have no permissions, which is no failure. */
        error = write_and_close(descriptor, bytes, length);
        if (!error && rename(partial, path) != 0)
            error = errno;
        if (error)
            unlink(partial);
    }
    free(partial);
    return error;
}

/* Returns 0, or an errno. A file that is already there is replaced whole or not at all, and keeps
 * its permissions and the symbolic links to it. A pipe or device is simply written to. */
static int save_file(const char *path, const uint8_t *bytes, size_t length)
{
    struct stat old;
    if (stat(path, &old) != 0) {
        mode_t mask = umask(0);
        umask(mask);
        return replace(path, 0666 & ~mask, bytes, length);
    }
    if (!S_ISREG(old.st_mode)) {
        int descriptor = open(path, O_WRONLY);
        return descriptor < 0 ? errno : write_and_close(descriptor, bytes, length);
    }
    char *target = access(path, W_OK) == 0 ? realpath(path, NULL) : NULL;
    int error = target ? replace(target, old.st_mode & 0777, bytes, length) : errno;
    free(target);
    return error;
}

/* Whether both exist, and are one file. */
static bool is_same_file(const char *path, const char *other)
{
    struct stat a;
    struct stat b;
    return stat(path, &a) == 0 && stat(other, &b) == 0 && a.st_dev == b.st_dev &&
           a.st_ino == b.st_ino;
}

static const struct option option_moves = {
    "moves", "MOVES", "The moves to show; without it, those of a solve's record"};
static const struct option option_sheet = {"sheet", NULL,
                                           "Draw every step side by side, as a PNG always does"};
static const struct option option_image = {"image", "FILE",
                                           "Cut the tiles from this photograph, a PNG or JPEG"};
static const struct option option_numbers = {"numbers", NULL,
                                             "Lay the tiles' numbers over the photograph"};
static const struct option option_size = {
    "size", "PIXELS", "A tile's width, from 4 to 1024; by default one that suits"};

struct rendering {
    struct app *app;
    const char *output;
    const char *image; /* Or NULL. */
    bool is_png;
    struct moves_input given; /* From --moves. */
    fifteen_picture_options options;
    bool has_entry;
    fifteen_picture *picture;
};

/* Whether a record's own moves lead from one board to the other. */
static bool moves_lead(const struct app *app, const struct entry *entry, const fifteen_board *from,
                       const fifteen_board *to)
{
    fifteen_moves_options options = {sizeof options, fifteen_board_notation(from), from, false};
    for (size_t i = 0; entry->notation && notation_names[i]; i++)
        if (strcmp(entry->notation, notation_names[i]) == 0)
            options.notation = (fifteen_notation)i;
    fifteen_moves *moves;
    if (fifteen_moves_parse(app->context, entry->moves, strlen(entry->moves), &options, &moves) !=
        FIFTEEN_OK)
        return false;
    fifteen_board *board;
    app_require(app, fifteen_board_copy(from, &board));
    app_require(
        app, fifteen_board_play(board, moves, 0, fifteen_moves_length(moves, FIFTEEN_METRIC_STM)));
    bool arrives = fifteen_board_equal(board, to);
    fifteen_board_free(board);
    fifteen_moves_free(moves);
    return arrives;
}

/* A scramble's record has the moves that made its board, which are not to be played on it. */
static struct moves_input moves_to_show(const struct rendering *rendering,
                                        const struct entry *entry)
{
    if (!entry->moves)
        return rendering->given;
    bool is_scramble = moves_lead(rendering->app, entry, entry->goal, entry->board) &&
                       !moves_lead(rendering->app, entry, entry->board, entry->goal);
    return is_scramble ? rendering->given : moves_input_of_entry(entry);
}

static void lay_out(struct rendering *rendering, const struct entry *entry)
{
    struct app *app = rendering->app;
    fifteen_picture_options options = rendering->options;
    struct moves_input input = moves_to_show(rendering, entry);
    struct parsed_moves played = {0};
    if ((input.text || options.is_sheet) && !moves_input_parse(app, entry, input, false, &played))
        return;
    options.moves = played.moves;
    if (rendering->is_png && played.moves)
        options.is_sheet |= fifteen_moves_length(played.moves, FIFTEEN_METRIC_STM) > 0;
    app_ok(app, fifteen_picture_create(entry->board, entry->goal, &options, &rendering->picture));
    fifteen_moves_free(played.moves);
}

static void take_chunk(void *user, const struct chunk *chunk)
{
    struct rendering *rendering = user;
    for (size_t i = 0; i < chunk->count && i < 2; i++)
        if (!entry_good(rendering->app, &chunk->entries[i]))
            die(rendering->app->exit_code, "%s was not written", rendering->output);
    if (rendering->has_entry || chunk->count > 1)
        die(EXIT_BAD_INPUT, "render draws one board, and the input has several");
    rendering->has_entry = true;
    lay_out(rendering, &chunk->entries[0]);
}

static void write_picture(const struct rendering *rendering)
{
    struct photo photo = rendering->image ? photo_load(rendering->image) : (struct photo){0};
    struct encoded file = (rendering->is_png ? encode_png : encode_svg)(
        rendering->app, rendering->picture, rendering->image ? &photo : NULL);
    photo_free(&photo);
    int error = app_stopping() ? 0 : save_file(rendering->output, file.bytes, file.length);
    free(file.bytes);
    if (error) {
        complain("cannot write %s: %s", rendering->output, strerror(error));
        app_raise(rendering->app, EXIT_SYSTEM);
    }
}

static bool names_png(const char *output)
{
    if (!output)
        die(EXIT_BAD_INPUT, "a file to write is needed, as in -o board.svg or -o board.png");
    const char *extension = strrchr(output, '.');
    if (!extension || (strcasecmp(extension, ".png") != 0 && strcasecmp(extension, ".svg") != 0))
        die(EXIT_BAD_INPUT, "%s: the extension picks the format, and must be .svg or .png", output);
    return strcasecmp(extension, ".png") == 0;
}

static void run(struct app *app)
{
    const struct arguments *arguments = app->arguments;
    struct rendering rendering = {
        .app = app,
        .output = arguments_text(arguments, &option_output),
        .image = arguments_text(arguments, &option_image),
        .options = {.struct_size = sizeof rendering.options,
                    .is_sheet = arguments_have(arguments, &option_sheet),
                    .tile_pixels = (uint32_t)arguments_count(arguments, &option_size, 4, 1024, 0),
                    .has_photo = arguments_have(arguments, &option_image),
                    .numbers_on_photo = arguments_have(arguments, &option_numbers)},
    };
    rendering.is_png = names_png(rendering.output);
    if (rendering.image && is_same_file(rendering.image, rendering.output))
        die(EXIT_BAD_INPUT, "%s is the photograph; give -o another name", rendering.output);
    read_boards_and_moves(app, &option_moves, &rendering.given, take_chunk, &rendering);

    if (rendering.picture && !app_stopping())
        write_picture(&rendering);
    fifteen_picture_free(rendering.picture);
}

static const struct option *const options[] = {
    &option_output,  &option_moves, &option_notation, &option_sheet,  &option_image,
    &option_numbers, &option_size,  &option_goal,     &option_puzzle, NULL};

static const struct example examples[] = {
    {"Draw a board", "fifteen render 7 2 4/5 0 6/8 3 1 -o board.png"},
    {"Animate its solution", "fifteen solve --json 7 2 4/5 0 6/8 3 1 | fifteen render -o play.svg"},
    {"A sheet of steps", "fifteen render 1 2 3/0 5 6/4 7 8 --moves UL2 -o steps.png"},
    {"A picture puzzle",
     "fifteen scramble 4x4 | fifteen render --image cat.jpg --numbers -o cat.png"},
    {NULL, NULL},
};

const struct command render_command = {
    .name = "render",
    .operands = "[INPUT] -o FILE",
    .summary = "Draw a board or a solution, as SVG or PNG",
    .details = "With moves, an SVG is an animation and a PNG is a sheet of steps. The input must\n"
               "hold one board. A file that is already there is replaced only by a whole\n"
               "picture.\n\n" MOVES_HELP "\n\n" INPUT_HELP,
    .options = options,
    .examples = examples,
    .run = run,
};
