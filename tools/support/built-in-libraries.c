// The portable program holds the libraries that others load on demand. The linker sends dlopen and dlsym here, so it is
// made from the same objects as they are. Any other library, such as libsystemd, is still the system's.
#include <stdio.h>
#include <string.h>

#include "../../Sources/CExpat/shim.h"
#include "../../Sources/CFreeType/shim.h"
#include "../../Sources/CGIF/shim.h"
#include "../../Sources/CJPEG/shim.h"
#include "../../Sources/CLCMS/shim.h"
#include "../../Sources/CWebP/shim.h"

void *__real_dlopen(const char *file, int flags);
void *__real_dlsym(void *handle, const char *name);

#define FUNCTION(name) {#name, (void *)name},
static const struct {
  const char *name;
  void *address;
} functions[] = {
    EXPAT_FUNCTIONS(FUNCTION) GIF_FUNCTIONS(FUNCTION) JPEG_FUNCTIONS(FUNCTION) LCMS_FUNCTIONS(FUNCTION)
        WEBP_FUNCTIONS(FUNCTION) FREETYPE_FUNCTIONS(FUNCTION)};

#define COUNT(array) (sizeof(array) / sizeof(*array))

// The table of functions is the handle of every library that is built in.
void *__wrap_dlopen(const char *file, int flags) {
  const char *libraries[] = {LibExpat_names(), LibFreeType_names(), LibGIF_names(),
                             LibJPEG_names(),  LibLCMS_names(),     LibWebP_names()};
  size_t length = strlen(file);
  for (size_t index = 0; index < COUNT(libraries); index++) {
    if (strncmp(libraries[index], file, length) == 0 && libraries[index][length] == ' ') return (void *)functions;
  }
  return __real_dlopen(file, flags);
}

void *__wrap_dlsym(void *handle, const char *name) {
  if (handle != functions) return __real_dlsym(handle, name);
  for (size_t index = 0; index < COUNT(functions); index++) {
    if (strcmp(functions[index].name, name) == 0) return functions[index].address;
  }
  return NULL;
}
