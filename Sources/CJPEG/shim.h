#pragma once

#include <setjmp.h>
#include <stdio.h>

// These need stdio.h before them, and this order.
#include <jpeglib.h>
#include <jerror.h>

// libjpeg's error handler must not return, and Swift cannot call setjmp. Returns whether `step` ran to its end.
static inline _Bool vitrine_jpeg_try(j_decompress_ptr jpeg, void *data, void (*step)(j_decompress_ptr, void *)) {
  jmp_buf exit;
  jpeg->client_data = &exit;
  if (setjmp(exit)) return 0;
  step(jpeg, data);
  return 1;
}

// Ends the step that is running.
static inline void vitrine_jpeg_fail(j_common_ptr jpeg) { longjmp(*(jmp_buf *)jpeg->client_data, 1); }
