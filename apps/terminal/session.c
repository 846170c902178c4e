/* Chooses and locks a slot for the game, replaces files atomically, and sets damaged ones aside.
 * Opens and closes the screen and those files around a game. */
#include "session.h"

#include "app.h"
#include "environment.h"
#include "platform/files.h"
#include "screen.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { SLOTS = 8, MAX_FILE_BYTES = 256 << 20 };
/* Each lock is one byte of the file ".lock". The directory's is held only briefly; the slots'
 * follow it. */
enum { DIRECTORY_LOCK = 0 };

static const char records_name[] = "records.txt";

struct save_slot {
    char name[32];
    int lock;
    bool is_usable;
    char *text; /* NULL if it is empty. */
    enum progress progress;
    double saved_at;
};

/* Returns false only if another run holds the lock. On a file system without locks, play goes on
 * without them. */
static bool set_lock(const struct store *store, int byte, short type)
{
    struct flock lock = {.l_type = type, .l_whence = SEEK_SET, .l_start = byte, .l_len = 1};
    return fcntl(store->locks, byte == DIRECTORY_LOCK ? F_SETLKW : F_SETLK, &lock) == 0 ||
           (errno != EAGAIN && errno != EACCES);
}

/* Stores the file's text, or NULL if it does not exist. A file that is too large or has a NUL reads
 * as "". Returns an errno value. */
static int read_text(const char *path, char **text)
{
    struct file file;
    *text = NULL;
    int error = file_open(&file, path);
    if (error)
        return error == ENOENT || error == ENOTDIR ? 0 : error;
    size_t length = file.bytes <= MAX_FILE_BYTES ? (size_t)file.bytes : 0;
    *text = allocated(calloc(length + 1, 1));
    error = file_read(&file, 0, *text, length);
    if (strlen(*text) < length)
        **text = '\0';
    file_close(&file);
    return error;
}

static bool read_file(const struct store *store, const char *name, char **text)
{
    char path[PATH_SIZE];
    *text = NULL;
    int error = path_join(path, store->directory, name);
    if (!error)
        error = read_text(path, text);
    if (error)
        frame_warn("cannot read %s/%s (%s), so it is left alone", store->directory, name,
                   error == EINVAL ? "it is not a plain file" : strerror(error));
    return !error;
}

static bool write_file(const struct store *store, const char *name, const char *text)
{
    char path[PATH_SIZE];
    int error = directory_create(store->directory);
    if (!error)
        error = path_join(path, store->directory, name);
    if (!error)
        error = file_replace_durably(path, &(struct span){text, strlen(text)}, 1);
    if (error)
        frame_warn("cannot save in %s (%s); play goes on", store->directory, strerror(error));
    return !error;
}

static bool set_aside(const struct store *store, const char *name)
{
    char path[PATH_SIZE];
    char new_path[PATH_SIZE];
    char new_name[64];
    int error = path_join(path, store->directory, name);
    for (unsigned copy = 1; !error; copy++) {
        snprintf(new_name, sizeof new_name, "%s.damaged-%u", name, copy);
        error = path_join(new_path, store->directory, new_name);
        if (!error && access(new_path, F_OK) != 0)
            break;
    }
    if (!error && rename(path, new_path) != 0)
        error = errno;
    if (error)
        frame_warn("the file %s is damaged and cannot be set aside (%s), so it is left alone", path,
                   strerror(error));
    else
        frame_warn("a damaged file was set aside as %s", new_path);
    return !error;
}

/* Handles a file that did not load. Returns whether its name may be used again. */
static bool clear_away(const struct store *store, const char *name, fifteen_status status)
{
    if (status == FIFTEEN_BAD_INPUT)
        return set_aside(store, name);
    frame_warn("%s; %s/%s is left alone", fifteen_context_error(store->context), store->directory,
               name);
    return false;
}

static void examine_slot(const struct store *store, const struct game_kind *kind,
                         struct save_slot *slot)
{
    if (!set_lock(store, slot->lock, F_WRLCK)) {
        frame_say(INK_ACCENT, "Another terminal has a game open. This one is saved separately.");
        return;
    }
    slot->is_usable = read_file(store, slot->name, &slot->text);
    if (!slot->is_usable || !slot->text)
        return;
    char path[PATH_SIZE];
    struct stat facts;
    if (!path_join(path, store->directory, slot->name) && stat(path, &facts) == 0)
        slot->saved_at = (double)facts.st_mtim.tv_sec + (double)facts.st_mtim.tv_nsec * 1e-9;
    fifteen_status status = kind->examine(store->context, slot->text, &slot->progress);
    if (status == FIFTEEN_OK)
        return;
    slot->is_usable = clear_away(store, slot->name, status);
    free(slot->text);
    slot->text = NULL;
    slot->saved_at = 0;
}

static int slot_rank(const struct save_slot *slot, bool resume)
{
    if (resume)
        return slot->text ? 1 + (slot->progress != PROGRESS_FINISHED) : 0;
    return slot->text ? 2 * (slot->progress != PROGRESS_SOME) : 1;
}

static bool is_better(const struct save_slot *slot, const struct save_slot *other, bool resume)
{
    int lead = slot_rank(slot, resume) - slot_rank(other, resume);
    if (lead != 0)
        return lead > 0;
    return resume ? slot->saved_at > other->saved_at : slot->saved_at < other->saved_at;
}

static char *take_slot(struct store *store, const struct game_kind *kind, bool resume)
{
    struct save_slot slots[SLOTS] = {0};
    const struct save_slot *best = NULL;
    for (int i = 0; i < SLOTS; i++) {
        snprintf(slots[i].name, sizeof slots[i].name, "%s-%d.txt", kind->stem, i + 1);
        slots[i].lock = DIRECTORY_LOCK + 1 + kind->number * SLOTS + i;
        examine_slot(store, kind, &slots[i]);
        if (slots[i].is_usable && (!best || is_better(&slots[i], best, resume)))
            best = &slots[i];
    }
    if (best)
        memcpy(store->slot, best->name, sizeof store->slot);
    else
        frame_warn("none of the %d files for saved games in %s can be used, so this game will not "
                   "be saved",
                   SLOTS, store->directory);
    for (struct save_slot *slot = slots; slot < slots + SLOTS; slot++) {
        if (slot != best)
            set_lock(store, slot->lock, F_UNLCK);
        if (slot != best || !resume)
            free(slot->text);
    }
    return best && resume ? best->text : NULL;
}

/* Removes the temporary file of a run that was killed while saving. */
static void remove_partial_file(void *user, const char *name, uint64_t bytes)
{
    (void)bytes;
    const struct store *store = user;
    const char *suffix = strrchr(name, '.');
    char path[PATH_SIZE];
    if (suffix && file_is_partial(suffix) && !path_join(path, store->directory, name))
        file_remove_abandoned(path);
}

/* Takes a slot. With `resume` it is that of the latest unfinished game, or else of the latest
 * finished one, and its text is returned for the caller to free. Otherwise it is the slot whose
 * loss would matter least, and the result is NULL. */
static char *store_open(struct store *store, fifteen_context *context, const struct game_kind *kind,
                        bool resume)
{
    *store = (struct store){.context = context, .directory = state_directory(), .locks = -1};
    if (!store->directory) {
        frame_warn("neither XDG_STATE_HOME nor HOME is set, so nothing will be saved");
        return NULL;
    }
    char path[PATH_SIZE];
    if (!directory_create(store->directory) && !path_join(path, store->directory, ".lock"))
        store->locks = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    set_lock(store, DIRECTORY_LOCK, F_WRLCK);
    directory_visit(store->directory, remove_partial_file, store);
    char *text = take_slot(store, kind, resume);
    set_lock(store, DIRECTORY_LOCK, F_UNLCK);
    return text;
}

static void store_close(struct store *store)
{
    if (store->locks >= 0)
        close(store->locks);
    free(store->directory);
}

void store_save(struct store *store, fifteen_status status, char *text)
{
    if (status != FIFTEEN_OK)
        frame_warn("cannot save the game: %s", fifteen_context_error(store->context));
    store->is_saved = status == FIFTEEN_OK && *store->slot && write_file(store, store->slot, text);
    store->lost_game = *store->slot && !store->is_saved;
    fifteen_text_free(store->context, text);
}

fifteen_bests store_bests(struct store *store, fifteen_game *game, bool *counted)
{
    fifteen_bests bests = {.struct_size = sizeof bests};
    *counted = false;
    if (!store->directory)
        return bests;
    char *records;
    char *updated = NULL;
    set_lock(store, DIRECTORY_LOCK, F_WRLCK);
    if (read_file(store, records_name, &records)) {
        fifteen_status status = fifteen_game_bests(game, records, &bests);
        if (status == FIFTEEN_OK || clear_away(store, records_name, status))
            fifteen_game_record(game, status == FIFTEEN_OK ? records : NULL, &updated);
    }
    *counted = updated && write_file(store, records_name, updated);
    store->lost_bests |= updated && !*counted;
    set_lock(store, DIRECTORY_LOCK, F_UNLCK);
    fifteen_text_free(store->context, updated);
    free(records);
    return bests;
}

char *session_begin(struct session *session, struct app *app, const struct game_kind *kind,
                    bool resume)
{
    *session = (struct session){.app = app, .has_changed = true};
    /* Notes on standard error would be written across the board. */
    app->muted = true;
    screen_open();
    paint_start();
    return store_open(&session->store, app->context, kind, resume);
}

bool session_is_over(const struct session *session)
{
    return session->has_quit || screen_signal() != 0;
}

void session_end(struct session *session, const char *command)
{
    screen_close();
    frame_repeat_warnings();
    if (command && session->store.is_saved)
        complain("the game is saved; '%s' resumes it", command);
    if (session->store.lost_game || session->store.lost_bests)
        app_raise(session->app, EXIT_SYSTEM);
    store_close(&session->store);
    if (screen_signal() == SIGINT)
        app_raise(session->app, EXIT_INTERRUPTED);
    else if (screen_signal() != 0)
        raise(screen_signal());
}
