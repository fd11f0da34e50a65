#pragma once

#include <webp/decode.h>

#include "../CSystem/on-demand.h"

#define WEBP_FUNCTIONS(F) F(WebPGetFeaturesInternal) F(WebPINewRGB) F(WebPIUpdate) F(WebPIDecGetRGB) F(WebPIDelete)
VITRINE_ON_DEMAND(LibWebP, "libwebp.so.7", WEBP_FUNCTIONS)
