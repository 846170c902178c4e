/* The monotonic clock. */
#ifndef FIFTEEN_PLATFORM_CLOCK_H
#define FIFTEEN_PLATFORM_CLOCK_H

/* Seconds since some fixed moment. */
double clock_seconds(void);

#endif
