// Comparing and searching the bytes of views.
#include "generated/intrinsics/buffer.h"
#include "object/typed_array.h"
#include <string.h>

int64_t rt_compare_bytes(Value left, Value right) {
  size_t left_count, right_count;
  const uint8_t *a = view_bytes(left, &left_count), *b = view_bytes(right, &right_count);
  int order = memcmp(a, b, left_count < right_count ? left_count : right_count);
  return order != 0 ? (order > 0) - (order < 0) : (left_count > right_count) - (left_count < right_count);
}

int64_t rt_find_bytes(Value view, Value needle, int64_t from, int64_t step) {
  size_t count, wanted_count;
  const uint8_t *bytes = view_bytes(view, &count), *wanted = view_bytes(needle, &wanted_count);
  if (step == 1) {
    const uint8_t *found = memmem(bytes + from, count - from, wanted, wanted_count);
    return found ? found - bytes : -1;
  }
  for (int64_t at = from; at >= 0 && at + wanted_count <= count; at += step)
    if (bytes[at] == wanted[0] && memcmp(bytes + at, wanted, wanted_count) == 0) return at;
  return -1;
}
