#pragma once

#include <gif_lib.h>

#include "../CSystem/on-demand.h"

#define GIF_FUNCTIONS(F)                                                                                      \
  F(DGifOpen) F(DGifCloseFile) F(DGifGetRecordType) F(DGifGetImageHeader) F(DGifGetLine) F(DGifGetCodeNext) \
  F(DGifGetExtension) F(DGifGetExtensionNext) F(DGifExtensionToGCB) F(GifErrorString)
VITRINE_ON_DEMAND(LibGIF, "libgif.so.7", GIF_FUNCTIONS)
