// The locale data that was built into the executable.
#include "text/text.h"
#include <string.h>

typedef struct Bundle {
  const char *name; // NULL ends the table
  const uint8_t *packed;
  size_t size; // when unpacked
} Bundle;

extern const Bundle program_locale_bundles[] __attribute__((weak));

Value rt_locale_bundle(Value name) {
  const char *wanted = string_to_c(name);
  const Bundle *bundle = program_locale_bundles;
  while (bundle && bundle->name && strcmp(bundle->name, wanted) != 0) bundle++;
  return bundle && bundle->name ? inflate_utf8(bundle->packed, bundle->size) : UNDEFINED;
}
