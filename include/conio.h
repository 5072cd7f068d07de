// The console functions of Windows. Here they read standard input, so a key arrives once Enter is pressed.
#pragma once

#include <stdio.h>

// clang-format off
#warning today's nvcc would refuse <conio.h>, which only Windows has; use getchar() of <stdio.h>
// clang-format on

static inline int _getch(void) { return getchar(); }
static inline int _getche(void) { return getchar(); }
static inline int getch(void) { return getchar(); }
static inline int getche(void) { return getchar(); }
static inline int _putch(int character) { return putchar(character); }
static inline int putch(int character) { return putchar(character); }
