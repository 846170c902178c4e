/* /proc/self/cgroup names the process's group in each hierarchy, and /proc/self/mountinfo says
 * where each hierarchy, or a container's part of it, is mounted. A group is a directory there, with
 * a file for each limit. See cgroups(7) and proc(5). */
#include "platform/machine.h"

#include "platform/files.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Version 2 has one hierarchy, and version 1 has one for each controller. */
enum hierarchy { HIERARCHY_UNIFIED, HIERARCHY_MEMORY, HIERARCHY_CPU, HIERARCHIES };

static const char *const controllers[HIERARCHIES] = {"", "memory", "cpu"};

static FILE *open_in(const char *directory, const char *name)
{
    char path[PATH_SIZE];
    return path_join(path, directory, name) == 0 ? fopen(path, "re") : NULL;
}

/* Reads a line without its end. What does not fit is skipped. */
static bool read_line(FILE *file, char line[PATH_SIZE])
{
    if (!file || !fgets(line, PATH_SIZE, file))
        return false;
    size_t length = strcspn(line, "\n");
    for (int skipped = (unsigned char)line[length]; skipped != '\n' && skipped != EOF;)
        skipped = getc(file);
    line[length] = '\0';
    return true;
}

/* Cuts off the text up to the next separator, and returns it. Past the end, that is "". */
static char *take_field(char **text, char separator)
{
    char *field = *text;
    *text += strcspn(field, (char[]){separator, '\0'});
    if (**text)
        *(*text)++ = '\0';
    return field;
}

/* Whether a list such as "cpu,cpuacct" has the word. */
static bool list_has(const char *list, const char *word)
{
    for (size_t length;; list += length + 1) {
        length = strcspn(list, ",");
        if (length == strlen(word) && strncmp(list, word, length) == 0)
            return true;
        if (!list[length])
            return false;
    }
}

/* Undoes mountinfo's escapes, such as \040 for a space. */
static char *unescape(char *path)
{
    char *out = path;
    for (const char *in = path; *in; out++) {
        bool is_escape = *in == '\\' && strspn(in + 1, "01234567") >= 3;
        *out = (char)(is_escape ? (in[1] & 7) << 6 | (in[2] & 7) << 3 | (in[3] & 7) : *in);
        in += is_escape ? 4 : 1;
    }
    *out = '\0';
    return path;
}

/* Reads a file's first two numbers. Anything else, such as "max" or -1, gives 0. */
static void read_numbers(const char *directory, const char *name, uint64_t numbers[2])
{
    char line[PATH_SIZE] = "";
    FILE *file = open_in(directory, name);
    read_line(file, line);
    if (file)
        fclose(file);
    char *rest = line;
    for (int i = 0; i < 2; i++) {
        const char *field = take_field(&rest, ' ');
        numbers[i] = field[strspn(field, "0123456789")] ? 0 : strtoull(field, NULL, 10);
    }
}

static uint64_t read_number(const char *directory, const char *name)
{
    uint64_t numbers[2];
    read_numbers(directory, name, numbers);
    return numbers[0];
}

static void tighten(uint64_t *limit, uint64_t value)
{
    if (value > 0 && value < *limit)
        *limit = value;
}

static void read_group(const char *directory, enum hierarchy hierarchy,
                       struct cgroup_limits *limits)
{
    uint64_t cpu[2] = {0}; /* The time allowed, and the period that it is allowed in. */
    if (hierarchy == HIERARCHY_UNIFIED) {
        tighten(&limits->memory, read_number(directory, "memory.max"));
        tighten(&limits->memory, read_number(directory, "memory.high"));
        read_numbers(directory, "cpu.max", cpu);
    } else if (hierarchy == HIERARCHY_MEMORY) {
        tighten(&limits->memory, read_number(directory, "memory.limit_in_bytes"));
    } else {
        cpu[0] = read_number(directory, "cpu.cfs_quota_us");
        cpu[1] = cpu[0] > 0 ? read_number(directory, "cpu.cfs_period_us") : 0;
    }
    if (cpu[0] > 0 && cpu[1] > 0)
        tighten(&limits->processors, (cpu[0] - 1) / cpu[1] + 1);
}

/* A line of mountinfo: "36 27 0:32 GROUP POINT rw,relatime shared:9 - TYPE cgroup OPTIONS". */
struct cgroup_mount {
    const char *group; /* The one that appears at the mount point. */
    const char *point;
    const char *type;
    const char *options;
};

static struct cgroup_mount parse_mount(char *line)
{
    struct cgroup_mount mount;
    for (int i = 0; i < 3; i++)
        take_field(&line, ' ');
    mount.group = unescape(take_field(&line, ' '));
    mount.point = unescape(take_field(&line, ' '));
    while (*line && strcmp(take_field(&line, ' '), "-") != 0)
        continue;
    mount.type = take_field(&line, ' ');
    take_field(&line, ' ');
    mount.options = line;
    return mount;
}

static bool mounts_hierarchy(const struct cgroup_mount *mount, enum hierarchy hierarchy)
{
    if (hierarchy == HIERARCHY_UNIFIED)
        return strcmp(mount->type, "cgroup2") == 0;
    return strcmp(mount->type, "cgroup") == 0 && list_has(mount->options, controllers[hierarchy]);
}

/* Reads the limits of a group and of its ancestors, as far up as the mount shows them. */
static void read_ancestry(const char *root, const struct cgroup_mount *mount, const char *group,
                          enum hierarchy hierarchy, struct cgroup_limits *limits)
{
    size_t hidden = strcmp(mount->group, "/") == 0 ? 0 : strlen(mount->group);
    if (strncmp(group, mount->group, hidden) != 0 || (group[hidden] && group[hidden] != '/'))
        return;
    const char *below = strcmp(group, "/") == 0 ? "" : group + hidden;
    char directory[PATH_SIZE];
    int length = snprintf(directory, sizeof directory, "%s%s%s", root, mount->point, below);
    if (length < 0 || length >= PATH_SIZE)
        return;
    char *below_mount = directory + length - strlen(below);
    for (char *end = directory + length; end; end = strrchr(below_mount, '/')) {
        *end = '\0';
        read_group(directory, hierarchy, limits);
    }
}

/* Each line of /proc/self/cgroup is "NUMBER:CONTROLLERS:GROUP". */
static void find_groups(const char *root, char groups[HIERARCHIES][PATH_SIZE])
{
    FILE *file = open_in(root, "proc/self/cgroup");
    for (char line[PATH_SIZE]; read_line(file, line);) {
        char *group = line;
        take_field(&group, ':');
        const char *list = take_field(&group, ':');
        for (int hierarchy = 0; hierarchy < HIERARCHIES; hierarchy++)
            if (list_has(list, controllers[hierarchy]))
                memcpy(groups[hierarchy], group, strlen(group) + 1);
    }
    if (file)
        fclose(file);
}

struct cgroup_limits cgroup_limits(const char *root)
{
    struct cgroup_limits limits = {UINT64_MAX, UINT64_MAX};
    char groups[HIERARCHIES][PATH_SIZE] = {""};
    find_groups(root, groups);
    FILE *file = open_in(root, "proc/self/mountinfo");
    for (char line[PATH_SIZE]; read_line(file, line);) {
        struct cgroup_mount mount = parse_mount(line);
        for (enum hierarchy hierarchy = 0; hierarchy < HIERARCHIES; hierarchy++)
            if (groups[hierarchy][0] == '/' && mounts_hierarchy(&mount, hierarchy))
                read_ancestry(root, &mount, groups[hierarchy], hierarchy, &limits);
    }
    if (file)
        fclose(file);
    return limits;
}
