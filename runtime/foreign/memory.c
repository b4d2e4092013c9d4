// Memory that a library reads, writes or owns.
#include "generated/intrinsics/foreign.h"
#include "object/typed_array.h"
#include "text/text.h"
#include <stdlib.h>
#include <string.h>

int64_t rt_allocate_foreign(int64_t size) {
  void *memory = calloc(1, size ? size : 1);
  if (!memory) rt_throw_error(ERROR_TYPE_RANGE, "Array buffer allocation failed");
  return (int64_t)memory;
}

void rt_free_foreign(int64_t address) { free((void *)address); }

void rt_copy_from_foreign(Value view, int64_t address) {
  size_t count;
  uint8_t *bytes = view_bytes(view, &count);
  if (count > 0) memcpy(bytes, (void *)address, count);
}

void rt_copy_to_foreign(int64_t address, Value view) {
  size_t count;
  const uint8_t *bytes = view_bytes(view, &count);
  if (count > 0) memcpy((void *)address, bytes, count);
}

Value rt_foreign_text(int64_t address, int64_t size) {
  return string_from_utf8((const uint8_t *)address, size < 0 ? strlen((const char *)address) : (size_t)size);
}

int64_t rt_load_foreign(int64_t address, int64_t size) {
  return size == 4 ? *(uint32_t *)address : *(int64_t *)address;
}

void rt_store_foreign(int64_t address, int64_t size, int64_t value) {
  if (size == 4) *(uint32_t *)address = (uint32_t)value;
  else *(int64_t *)address = value;
}

void rt_collect_garbage(void) { gc_collect(true); }
