// Strings: flat and sliced, in Latin-1 or UTF-16.
#include "text/text.h"
#include <string.h>

ROOT Value single_units[256];

void throw_string_too_long(void) { rt_throw_error(ERROR_TYPE_RANGE, "Invalid string length"); }

Value string_from_latin1(const void *chars, size_t length) {
  String *string = string_allocate(length, false);
  copy_bytes(string + 1, chars, length);
  return (Value)string;
}

Value rt_string_from_unit(int64_t unit) {
  if (unit < 256) {
    if (!single_units[unit]) {
      Value text = string_from_latin1(&(uint8_t){unit}, 1), key = string_to_key(text);
      single_units[unit] = is_string(key) ? key : text;
    }
    return single_units[unit];
  }
  String *string = string_allocate(1, true);
  *(uint16_t *)(string + 1) = unit;
  return (Value)string;
}

void widen_chars(uint16_t *to, const uint8_t *from, size_t count) {
  for (size_t i = 0; i < count; i++) to[i] = from[i];
}

void string_copy_chars(void *to, bool wide, Value text) { string_copy_range(to, wide, text, 0, string_length(text)); }

__attribute__((noinline)) static Value new_substring(Value text, size_t from, size_t length) {
  flatten(text);
  bool wide = string_is_wide(text);
  if (length < MIN_SHARED_LENGTH) {
    String *copy = string_allocate(length, wide);
    string_copy_range(copy + 1, wide, text, from, length);
    return (Value)copy;
  }
  Rope *slice = gc_allocate_small(sizeof(Rope));
  Value base = header_of(text)->flags & TEXT_SLICE ? ((Rope *)text)->base : text;
  const char *chars = (const char *)as_string(text)->chars + (from << wide);
  *slice = (Rope){{{HEADER_WITH_FLAGS(&string_shape, KIND_STRING, TEXT_SLICE | wide)}, length, 0, chars}, {base}, 0};
  return (Value)slice;
}

__attribute__((noinline)) static Value unit_of_rope(Value rope, size_t index) {
  return unit_string(rt_string_unit(rope, index));
}

// The cases that allocate nothing save no registers.
Value rt_substring(Value text, int64_t from, int64_t to) {
  size_t length = to - from;
  if (length == as_string(text)->length) return text;
  if (length != 1) return new_substring(text, from, length);
  return likely(as_string(text)->chars) ? unit_string(string_unit(text, from)) : unit_of_rope(text, from);
}

int64_t rt_compare_strings(Value left, Value right) {
  flatten(left);
  flatten(right);
  const String *a = as_string(left), *b = as_string(right);
  uint32_t shared = a->length < b->length ? a->length : b->length;
  int64_t by_length = (int64_t)a->length - b->length;
  if (shared == 0) return by_length;
  if (likely(!string_is_wide(left) && !string_is_wide(right))) {
    uint64_t first = __builtin_bswap64(load_chars(a->chars, shared)),
             second = __builtin_bswap64(load_chars(b->chars, shared));
    if (first != second) return first < second ? -1 : 1;
    int order = shared <= sizeof first ? 0 : memcmp(a->chars, b->chars, shared);
    return order ? order : by_length;
  }
  for (uint32_t i = 0; i < shared; i++) {
    if (string_unit(left, i) != string_unit(right, i)) return (int64_t)string_unit(left, i) - string_unit(right, i);
  }
  return by_length;
}

bool rt_strings_equal(Value left, Value right) {
  if (left == right) return true;
  if (!may_be_same_text(left, right)) return false;
  flatten(left);
  flatten(right);
  return flat_strings_equal(left, right);
}
