// What the files of this folder share.
#pragma once
#include "generated/intrinsics/io.h"
#include "object/typed_array.h"
#include "system/system.h"
#include "text/text.h"
#include <errno.h>
#include <stdlib.h>
#include <string.h>

// Points into the heap, which keeps the bytes in place for as long as the pointer is on the stack.
INLINE char *io_c_string(Value text) {
  size_t count;
  return (char *)as_storage(string_to_utf8(text, &count))->items;
}

INLINE void *io_allocate(size_t bytes) {
  void *memory = malloc(bytes + 1);
  if (!memory) system_fail("out of memory");
  return memory;
}
