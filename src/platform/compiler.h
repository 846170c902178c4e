/* Macros for the attributes that differ between compilers. */
#ifndef FIFTEEN_PLATFORM_COMPILER_H
#define FIFTEEN_PLATFORM_COMPILER_H

/* Has a function's format checked against its arguments. To gcc on Windows, "printf" means
 * Microsoft's old dialect, which has no %zu; the library calls mingw-w64's standard one. */
#if defined __MINGW32__ && !defined __clang__
#define PRINTF_LIKE(text, first) __attribute__((format(gnu_printf, text, first)))
#else
#define PRINTF_LIKE(text, first) __attribute__((format(printf, text, first)))
#endif

#endif
