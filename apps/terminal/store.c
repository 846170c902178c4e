/* Finds, locks, writes and deletes the files of saved games, and sets damaged ones aside. */
#include "store.h"

#include "environment.h"
#include "platform/files.h"
#include "screen.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define GAME_SUFFIX ".txt"
#define DOCUMENT_START "fifteen "

enum { MOST_DIGITS = 9 };

struct store {
    fifteen_context *context;
    const struct game_kind *kind;
    char *directory; /* NULL if the environment names no place. */
    unsigned held;
    struct file_lock lock; /* On the file of the game that is held. */
};

struct game_name game_name_of(const struct game_kind *kind, unsigned number)
{
    struct game_name name;
    snprintf(name.text, sizeof name.text, "%s-%u", kind->stem, number);
    return name;
}

unsigned game_name_number(const struct game_kind *kind, const char *name, const char *suffix)
{
    size_t length = strlen(kind->stem);
    if (strncmp(name, kind->stem, length) != 0 || name[length] != '-')
        return 0;
    const char *digits = name + length + 1;
    size_t count = strspn(digits, "0123456789");
    bool is_number = *digits != '0' && count <= MOST_DIGITS && strcmp(digits + count, suffix) == 0;
    return is_number ? (unsigned)strtoul(digits, NULL, 10) : 0;
}

/* store_open() has made sure that these fit. */
struct store_path {
    char text[PATH_SIZE];
};

static struct store_path path_of(const struct store *store, const char *name, const char *suffix)
{
    struct store_path path;
    snprintf(path.text, sizeof path.text, "%s/%s%s", store->directory, name, suffix);
    return path;
}

static struct store_path path_of_game(const struct store *store, unsigned number)
{
    return path_of(store, game_name_of(store->kind, number).text, GAME_SUFFIX);
}

struct store *store_open(fifteen_context *context, const struct game_kind *kind)
{
    struct store *store = allocated(malloc(sizeof *store));
    *store = (struct store){.context = context, .kind = kind, .directory = state_directory()};
    if (store->directory && strlen(store->directory) + 2 * sizeof(struct game_name) > PATH_SIZE)
        die(EXIT_SYSTEM, "the path of the directory for saved games is too long");
    if (!store->directory)
        frame_warn("neither XDG_STATE_HOME nor HOME is set, so nothing will be saved");
    return store;
}

void store_close(struct store *store)
{
    store_release(store);
    free(store->directory);
    free(store);
}

bool store_has_directory(const struct store *store)
{
    return store->directory != NULL;
}

unsigned store_held(const struct store *store)
{
    return store->held;
}

/* Runs take turns to update the personal bests, and to look through the games: a run locks each
 * game to look at it, and another must not mistake that for play. Without locks, play goes on. */
static int lock_directory(const struct store *store)
{
    int descriptor = open(path_of(store, ".lock", "").text, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (descriptor >= 0)
        fcntl(descriptor, F_SETLKW, &(struct flock){.l_type = F_WRLCK, .l_len = 1});
    return descriptor;
}

static void unlock_directory(int descriptor)
{
    if (descriptor >= 0)
        close(descriptor);
}

/* Stores the file's text for the caller to free, even if it fails. Some other kind of file, which
 * may be huge, reads as "". Returns an errno value. */
static int read_text(const struct file *file, char **text)
{
    char start[sizeof DOCUMENT_START] = "";
    int error = file->bytes < sizeof start ? 0 : file_read(file, 0, start, sizeof start - 1);
    size_t length = strcmp(start, DOCUMENT_START) == 0 ? (size_t)file->bytes : 0;
    *text = calloc(length + 1, 1);
    if (error || !*text)
        return error ? error : ENOMEM;
    error = file_read(file, 0, *text, length);
    if (strlen(*text) < length)
        **text = '\0';
    return error;
}

static void warn_of_reading(const char *path, int error)
{
    frame_warn("cannot read %s (%s), so it is left alone", path,
               error == EINVAL ? "it is not a plain file" : strerror(error));
}

static void warn_of_writing(const struct store *store, int error)
{
    frame_warn("cannot save in %s (%s); play goes on", store->directory, strerror(error));
}

static bool is_taken(const char *path)
{
    struct stat facts;
    return lstat(path, &facts) == 0;
}

static bool set_aside(const char *path)
{
    char new_path[PATH_SIZE + 32];
    unsigned copy = 1;
    do
        snprintf(new_path, sizeof new_path, "%s.damaged-%u", path, copy++);
    while (is_taken(new_path));
    bool is_moved = rename(path, new_path) == 0;
    if (is_moved)
        frame_warn("a damaged file was set aside as %s", new_path);
    else
        frame_warn("the file %s is damaged and cannot be set aside (%s), so it is left alone", path,
                   strerror(errno));
    return is_moved;
}

/* Handles a file that did not load. Returns whether its name may be used again. */
static bool clear_away(const struct store *store, const char *path, fifteen_status status)
{
    if (status == FIFTEEN_BAD_INPUT)
        return set_aside(path);
    frame_warn("%s; %s is left alone", fifteen_context_error(store->context), path);
    return false;
}

/* A game's file, read and, unless the game is being played, locked. */
struct game_file {
    enum { FILE_MISSING, FILE_UNUSABLE, FILE_LOADED } state;
    struct file_lock lock;
    char *text;
    struct saved_game game;
};

static int read_game(const struct file *source, struct game_file *file)
{
    struct stat facts;
    if (fstat(source->descriptor, &facts) != 0)
        return errno;
#ifdef __APPLE__
    file->game.saved_at = facts.st_mtimespec;
#else
    file->game.saved_at = facts.st_mtim;
#endif
    return read_text(source, &file->text);
}

/* The directory must be locked. */
static struct game_file game_file_open(const struct store *store, unsigned number)
{
    struct game_file file = {.state = FILE_UNUSABLE, .game.number = number};
    struct store_path path = path_of_game(store, number);
    struct file unlocked = {.descriptor = -1};
    int error = file_lock(&file.lock, path.text);
    if (error == EBUSY) {
        file.game.is_elsewhere = number != store->held;
        error = file_open(&unlocked, path.text);
    }
    if (!error)
        error = read_game(file.lock.is_held ? &file.lock.file : &unlocked, &file);
    file_close(&unlocked);
    if (error == ENOENT || error == ENOTDIR) {
        file.state = FILE_MISSING;
    } else if (error) {
        warn_of_reading(path.text, error);
    } else {
        fifteen_status status =
            store->kind->summarise(store->context, file.text, &file.game.summary);
        if (status == FIFTEEN_OK)
            file.state = FILE_LOADED;
        else if (file.lock.is_held && clear_away(store, path.text, status))
            file.state = FILE_MISSING;
    }
    if (file.state != FILE_LOADED)
        file_unlock(&file.lock);
    return file;
}

static void game_file_close(struct game_file *file)
{
    file_unlock(&file->lock);
    free(file->text);
}

/* The store takes over the file's lock. */
static void hold(struct store *store, struct game_file *file)
{
    store_release(store);
    store->held = file->game.number;
    store->lock = file->lock;
    file->lock = (struct file_lock){0};
    file_remove_partials(path_of_game(store, store->held).text);
}

void store_release(struct store *store)
{
    file_unlock(&store->lock);
    store->held = 0;
}

struct game_listing {
    const struct store *store;
    struct saved_game *games;
    size_t count;
};

static void list_file(void *user, const char *name, uint64_t bytes)
{
    (void)bytes;
    struct game_listing *listing = user;
    unsigned number = game_name_number(listing->store->kind, name, GAME_SUFFIX);
    if (number == 0)
        return;
    struct game_file file = game_file_open(listing->store, number);
    if (file.state == FILE_LOADED) {
        listing->games =
            allocated(realloc(listing->games, (listing->count + 1) * sizeof *listing->games));
        listing->games[listing->count++] = file.game;
    }
    game_file_close(&file);
}

static int compare_times(struct timespec a, struct timespec b)
{
    if (a.tv_sec != b.tv_sec)
        return a.tv_sec < b.tv_sec ? -1 : 1;
    return (a.tv_nsec > b.tv_nsec) - (a.tv_nsec < b.tv_nsec);
}

static int in_order_of_listing(const void *first, const void *second)
{
    const struct saved_game *a = first;
    const struct saved_game *b = second;
    if (a->summary.is_finished != b->summary.is_finished)
        return a->summary.is_finished ? 1 : -1;
    int order = compare_times(b->saved_at, a->saved_at);
    return order != 0 ? order : (b->number > a->number) - (b->number < a->number);
}

struct saved_game *store_list(struct store *store, size_t *count)
{
    struct game_listing listing = {.store = store};
    if (store->directory) {
        int turn = lock_directory(store);
        int error = directory_visit(store->directory, list_file, &listing);
        unlock_directory(turn);
        if (error && error != ENOTDIR)
            warn_of_reading(store->directory, error);
    }
    if (listing.count > 0)
        qsort(listing.games, listing.count, sizeof *listing.games, in_order_of_listing);
    *count = listing.count;
    return listing.games;
}

/* Why the file cannot be taken for the game that was listed, or NULL. */
static const char *obstacle(const struct game_file *file, const struct saved_game *listed)
{
    if (file->game.is_elsewhere)
        return "is open in another terminal";
    if (file->state != FILE_LOADED || compare_times(file->game.saved_at, listed->saved_at) != 0)
        return "has just been changed in another terminal";
    return NULL;
}

const char *store_take(struct store *store, const struct saved_game *game, char **text)
{
    int turn = lock_directory(store);
    struct game_file file = game_file_open(store, game->number);
    const char *why = obstacle(&file, game);
    if (!why) {
        hold(store, &file);
        *text = file.text;
        file.text = NULL;
    }
    game_file_close(&file);
    unlock_directory(turn);
    return why;
}

const char *store_delete(struct store *store, const struct saved_game *game)
{
    int turn = lock_directory(store);
    struct game_file file = game_file_open(store, game->number);
    struct store_path path = path_of_game(store, game->number);
    const char *why = obstacle(&file, game);
    int error = why ? 0 : file_remove(path.text);
    if (error) {
        frame_warn("cannot remove %s (%s)", path.text, strerror(error));
        why = "could not be deleted";
    }
    if (!why && game->number == store->held)
        store_release(store);
    game_file_close(&file);
    unlock_directory(turn);
    return why;
}

/* Writes to the first file that is missing or has a finished game. Returns an errno value. */
static int save_in_free_file(struct store *store, struct span text)
{
    int error = directory_create(store->directory);
    int turn = lock_directory(store);
    for (unsigned number = 1; !error && !store->held; number++) {
        struct store_path path = path_of_game(store, number);
        struct game_file file = game_file_open(store, number);
        bool is_free =
            file.state == FILE_MISSING || (file.lock.is_held && file.game.summary.is_finished);
        int failure = is_free ? file_replace_locked(&file.lock, path.text, &text, 1) : EACCES;
        /* A name that is taken may have a fault of its own, such as a link to a missing disk. If a
         * new name fails, so would the rest. */
        if (!failure)
            hold(store, &file);
        else if (!is_taken(path.text))
            error = failure;
        game_file_close(&file);
    }
    unlock_directory(turn);
    return error;
}

bool store_save(struct store *store, const char *text)
{
    if (!store->directory)
        return false;
    struct span whole = {text, strlen(text)};
    int error = 0;
    if (store->held)
        error = file_replace_locked(&store->lock, path_of_game(store, store->held).text, &whole, 1);
    /* Another file has taken this one's place, or its directory has gone. */
    if (error == EEXIST || error == ENOENT)
        store_release(store);
    if (!store->held)
        error = save_in_free_file(store, whole);
    if (error)
        warn_of_writing(store, error);
    return !error;
}

/* Stores the text of the personal bests, or NULL if there are none yet. */
static bool read_records(const char *path, char **records)
{
    struct file file;
    int error = file_open(&file, path);
    if (error == ENOENT || error == ENOTDIR)
        return true;
    if (!error)
        error = read_text(&file, records);
    file_close(&file);
    if (error)
        warn_of_reading(path, error);
    return !error;
}

static enum win write_records(const struct store *store, const char *path, const char *records)
{
    int error = directory_create(store->directory);
    if (!error)
        error = file_replace_durably(path, &(struct span){records, strlen(records)}, 1);
    if (error)
        warn_of_writing(store, error);
    return error ? WIN_UNWRITTEN : WIN_RECORDED;
}

enum win store_record(struct store *store, fifteen_game *game, fifteen_bests *bests)
{
    *bests = (fifteen_bests){.struct_size = sizeof *bests};
    if (!store->directory)
        return WIN_NONE;
    struct store_path path = path_of(store, "records", ".txt");
    char *records = NULL;
    char *updated = NULL;
    int turn = lock_directory(store);
    if (read_records(path.text, &records)) {
        fifteen_status status = fifteen_game_bests(game, records, bests);
        if (status == FIFTEEN_OK || clear_away(store, path.text, status))
            fifteen_game_record(game, status == FIFTEEN_OK ? records : NULL, &updated);
    }
    enum win win = updated ? write_records(store, path.text, updated) : WIN_NONE;
    unlock_directory(turn);
    fifteen_text_free(store->context, updated);
    free(records);
    return win;
}
