// For fast code that passes some of its arguments on, as in `slice.call(arguments, 1)`.
#include "generated/intrinsics/array.h"
#include "ingot.h"

#define MAX_QUICK_COUNT 8

// `array` is plain, and `from` is not negative.
Value rt_elements_from(Value array, int64_t from) {
  int64_t length = as_array(array)->length, count = length - from;
  if (count <= 0) return new_empty_array(kind_of(array));
  if (count > MAX_QUICK_COUNT) return rt_slice_elements(array, from, length);
  Value copy = allocate_array(kind_of(array), count);
  const Value *source = as_array(array)->elements + from;
  for (int i = 0; i < MAX_QUICK_COUNT && i < count; i++) as_array(copy)->elements[i] = source[i];
  return copy;
}
