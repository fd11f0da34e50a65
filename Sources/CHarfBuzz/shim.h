#pragma once

#include <hb-ot.h>
#include <hb.h>

// Debian 12's HarfBuzz 6 has this function under an earlier name.
#if !HB_VERSION_ATLEAST(7, 0, 0)
static inline void hb_font_draw_glyph(hb_font_t *font, hb_codepoint_t glyph, hb_draw_funcs_t *funcs, void *data) {
  hb_font_get_glyph_shape(font, glyph, funcs, data);
}
#endif
