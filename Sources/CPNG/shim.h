#pragma once

#include <png.h>

// libpng reports errors by longjmp, and Swift cannot call setjmp. Returns whether `step` ran to its end.
static inline _Bool vitrine_png_try(png_structp png, void *data, void (*step)(png_structp, void *)) {
  if (setjmp(png_jmpbuf(png))) return 0;
  step(png, data);
  return 1;
}
