#pragma once

#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_MULTIPLE_MASTERS_H

#include "../CSystem/on-demand.h"

#define FREETYPE_FUNCTIONS(F)                                                                            \
  F(FT_Init_FreeType) F(FT_Done_FreeType) F(FT_New_Memory_Face) F(FT_Set_Var_Blend_Coordinates) F(FT_Select_Size) \
  F(FT_Set_Pixel_Sizes) F(FT_Load_Glyph)
VITRINE_ON_DEMAND(LibFreeType, "libfreetype.so.6", FREETYPE_FUNCTIONS)

// Swift cannot import these macros.
static const FT_Int32 FREETYPE_LOAD_STORED_PIXELS = FT_LOAD_RENDER | FT_LOAD_TARGET_MONO;
static const FT_Int32 FREETYPE_LOAD_HINTED_PIXELS = FT_LOAD_RENDER | FT_LOAD_TARGET_MONO | FT_LOAD_NO_BITMAP;
