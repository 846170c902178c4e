/* The limits that Linux control groups, version 1 or 2, put on this process, as in a container. */
#ifndef FIFTEEN_PLATFORM_CGROUP_H
#define FIFTEEN_PLATFORM_CGROUP_H

#include <stdint.h>

/* Each is the tightest of the process's group and those above it, or UINT64_MAX if none is set. */
struct cgroup_limits {
    uint64_t memory;     /* In bytes. */
    uint64_t processors; /* The CPU quota, rounded up. */
};

/* `root` goes before every path that is read: "" but in tests. A file that is missing or malformed
 * sets no limit. */
struct cgroup_limits cgroup_limits(const char *root);

#endif
