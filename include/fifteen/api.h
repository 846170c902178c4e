/* Brackets for public declarations: they get C linkage, and only they are exported. */
#ifndef FIFTEEN_API_H
#define FIFTEEN_API_H

#ifdef __GNUC__
#define FIFTEEN_BEGIN_EXPORT _Pragma("GCC visibility push(default)")
#define FIFTEEN_END_EXPORT _Pragma("GCC visibility pop")
#else
#define FIFTEEN_BEGIN_EXPORT
#define FIFTEEN_END_EXPORT
#endif

#ifdef __cplusplus
#define FIFTEEN_BEGIN_API                                                                          \
    extern "C" {                                                                                   \
    FIFTEEN_BEGIN_EXPORT
#define FIFTEEN_END_API                                                                            \
    FIFTEEN_END_EXPORT                                                                             \
    }
#else
#define FIFTEEN_BEGIN_API FIFTEEN_BEGIN_EXPORT
#define FIFTEEN_END_API FIFTEEN_END_EXPORT
#endif

#endif
