// Opening system libraries. A static executable cannot, and has a table of what was linked into it instead.
#include "generated/intrinsics/foreign.h"
#include "text/text.h"
#include <dlfcn.h>
#include <string.h>

// src/driver/system-libraries.ts writes these.
typedef struct LinkedSymbol {
  const char *name; // a library's file or a function; NULL ends the table
  const void *address;
} LinkedSymbol;
extern const LinkedSymbol program_symbols[] __attribute__((weak));
extern const char *const program_roots __attribute__((weak));

static int64_t find_linked(const char *name) {
  const LinkedSymbol *symbol = program_symbols;
  while (symbol->name && strcmp(symbol->name, name) != 0) symbol++;
  return (int64_t)symbol->address;
}

int64_t rt_open_library(Value file) {
  const char *name = string_to_c(file);
  return program_symbols ? find_linked(name) : (int64_t)dlopen(name, RTLD_LAZY | RTLD_LOCAL);
}

int64_t rt_find_symbol(int64_t library, Value symbol) {
  const char *name = string_to_c(symbol);
  return program_symbols ? find_linked(name) : (int64_t)dlsym((void *)library, name);
}

Value rt_built_in_roots(void) { return rt_string_from_c(&program_roots ? program_roots : ""); }
