// Describes a library that `SharedLibrary` loads when it is first needed. Building needs only its headers.
//
//     #define GIF_FUNCTIONS(F) F(DGifOpen) F(DGifCloseFile)
//     VITRINE_ON_DEMAND(LibGIF, "libgif.so.7", GIF_FUNCTIONS)
//
// That defines the struct `LibGIF`, with a pointer of the header's own type for each function, and `LibGIF_names()`,
// which spells the file and then the functions, in the struct's order. The target must not link the library, so it has
// no `link` line in its module map and no `pkgConfig` in the manifest.
#pragma once

#define VITRINE_FUNCTION_POINTER(name) __typeof__(name) *name;
#define VITRINE_FUNCTION_NAME(name) " " #name

#define VITRINE_ON_DEMAND(Table, file, functions) \
  typedef struct {                                \
    functions(VITRINE_FUNCTION_POINTER)           \
  } Table;                                        \
  static inline const char *Table##_names(void) { return file functions(VITRINE_FUNCTION_NAME); }
