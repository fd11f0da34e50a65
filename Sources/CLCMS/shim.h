#pragma once

#include <lcms2.h>

#include "../CSystem/on-demand.h"

#define LCMS_FUNCTIONS(F)                                                                     \
  F(cmsOpenProfileFromMem) F(cmsCreate_sRGBProfile) F(cmsCreateRGBProfile) F(cmsCloseProfile) \
  F(cmsBuildParametricToneCurve) F(cmsFreeToneCurve) F(cmsCreateTransform) F(cmsDoTransform) F(cmsDeleteTransform)
VITRINE_ON_DEMAND(LibLCMS, "liblcms2.so.2", LCMS_FUNCTIONS)

// Swift cannot import the macros that name layouts of pixels.
static const cmsUInt32Number LCMS_BGRA_8 = TYPE_BGRA_8;
static const cmsUInt32Number LCMS_GRAY_16 = TYPE_GRAY_16;
static const cmsUInt32Number LCMS_RGBA_16_SWAPPED = TYPE_RGBA_16_SE;
static const cmsUInt32Number LCMS_CMYK_8_INVERTED = TYPE_CMYK_8_REV;
