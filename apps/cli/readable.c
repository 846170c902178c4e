#include "readable.h"

#include <errno.h>
#include <poll.h>
#include <stddef.h>
#include <sys/ioctl.h>
#include <sys/select.h>

/* A terminal that is readable with nothing to read has hung up, or has been sent Ctrl-D. */
static enum readiness await_device(int descriptor, int milliseconds)
{
    if (descriptor >= FD_SETSIZE)
        return HUNG_UP;
    fd_set wanted;
    FD_ZERO(&wanted);
    FD_SET(descriptor, &wanted);
    struct timeval patience = {milliseconds / 1000, milliseconds % 1000 * 1000};
    int count = select(descriptor + 1, &wanted, NULL, NULL, &patience);
    if (count <= 0)
        return count == 0 || errno == EINTR ? NOT_READY : HUNG_UP;
    int bytes = 0;
    return ioctl(descriptor, FIONREAD, &bytes) == 0 && bytes > 0 ? READY : HUNG_UP;
}

enum readiness await_readable(int descriptor, int milliseconds)
{
    struct pollfd wanted = {.fd = descriptor, .events = POLLIN};
    if (poll(&wanted, 1, milliseconds) <= 0)
        return NOT_READY;
    /* This is how poll() on macOS answers for a device, such as /dev/tty. select() serves those. */
    if (wanted.revents & POLLNVAL)
        return await_device(descriptor, milliseconds);
    return wanted.revents & (POLLHUP | POLLERR) ? HUNG_UP : READY;
}
