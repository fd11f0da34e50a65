#pragma once

// The header declares the limits on entities only for a library that was built with DTD support, as Debian's is.
#define XML_DTD 1
#include <expat.h>

#include "../CSystem/on-demand.h"

#define EXPAT_FUNCTIONS(F)                                                                                         \
  F(XML_ParserCreate) F(XML_ParserFree) F(XML_SetUserData) F(XML_SetElementHandler) F(XML_SetCharacterDataHandler) \
  F(XML_SetExternalEntityRefHandler) F(XML_SetExternalEntityRefHandlerArg) F(XML_Parse) F(XML_StopParser)          \
  F(XML_SetBillionLaughsAttackProtectionMaximumAmplification) F(XML_GetErrorCode) F(XML_ErrorString)               \
  F(XML_GetCurrentByteIndex) F(XML_SetHashSalt)
VITRINE_ON_DEMAND(LibExpat, "libexpat.so.1", EXPAT_FUNCTIONS)
