// The dynamic loader's list of the shared objects in this process.
#pragma once

#include <link.h>

static inline struct r_debug vitrine_loader(void) { return _r_debug; }
