#pragma once

#include <setjmp.h>
#include <stdio.h>

// These need stdio.h before them, and this order.
#include <jpeglib.h>
#include <jerror.h>

#include "../CSystem/on-demand.h"

#if JPEG_LIB_VERSION == 62
#define JPEG_FILE "libjpeg.so.62"
#else
#define JPEG_FILE "libjpeg.so.8"
#endif
#define JPEG_FUNCTIONS(F)                                                                                   \
  F(jpeg_std_error) F(jpeg_CreateDecompress) F(jpeg_mem_src) F(jpeg_read_header) F(jpeg_start_decompress) \
  F(jpeg_read_scanlines) F(jpeg_destroy_decompress)
VITRINE_ON_DEMAND(LibJPEG, JPEG_FILE, JPEG_FUNCTIONS)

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
