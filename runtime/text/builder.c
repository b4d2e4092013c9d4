// The string builder: a storage of a buffer and the count of its units in use. The buffer is a flat string
// that doubles as it fills, and widens when it must.
#include "text/text.h"

#define FIRST_CAPACITY 104

enum { BUFFER, USED };

Value rt_new_builder(void) { return rt_new_pair((Value)string_allocate(FIRST_CAPACITY, false), box_int32(0)); }

COLD static Value grow(Value builder, size_t used, size_t needed, bool wide) {
  size_t capacity = string_length(rt_item(builder, BUFFER));
  if (needed > capacity) capacity = capacity < MAX_STRING_LENGTH / 2 ? capacity * 2 : MAX_STRING_LENGTH;
  wide |= string_is_wide(rt_item(builder, BUFFER));
  String *buffer = string_allocate(needed > capacity ? needed : capacity, wide);
  string_copy_range(buffer + 1, wide, rt_item(builder, BUFFER), 0, used);
  rt_set_item(builder, BUFFER, (Value)buffer);
  return (Value)buffer;
}

// Claims room for `count` more units, and returns where they go.
INLINE void *extend(Value builder, size_t count, bool wide) {
  Value buffer = rt_item(builder, BUFFER);
  size_t used = (uint32_t)rt_item(builder, USED);
  if (unlikely(used + count > string_length(buffer) || wide > string_is_wide(buffer)))
    buffer = grow(builder, used, used + count, wide);
  as_storage(builder)->items[USED] = box_int32(used + count);
  return (void *)string_chars_at(buffer, used);
}

void rt_add_slice(Value builder, Value text, int64_t from, int64_t to) {
  flatten(text);
  void *out = extend(builder, to - from, string_is_wide(text));
  string_copy_range(out, string_is_wide(rt_item(builder, BUFFER)), text, from, to - from);
}

void rt_add_text(Value builder, Value text) { rt_add_slice(builder, text, 0, string_length(text)); }

void rt_add_code_point(Value builder, int64_t point) {
  if (point > 0xffff) {
    rt_add_code_point(builder, 0xd7c0 + (point >> 10));
    point = 0xdc00 + (point & 0x3ff);
  }
  void *out = extend(builder, 1, point > 0xff);
  if (string_is_wide(rt_item(builder, BUFFER))) *(uint16_t *)out = point;
  else *(uint8_t *)out = point;
}

// Short text is copied, so that it does not keep a buffer many times its size alive.
Value rt_built_text(Value builder) {
  Value buffer = rt_item(builder, BUFFER);
  size_t used = (uint32_t)rt_item(builder, USED);
  if (used <= 1 || used > FIRST_CAPACITY) return rt_substring(buffer, 0, used);
  String *copy = string_allocate(used, string_is_wide(buffer));
  string_copy_range(copy + 1, string_is_wide(buffer), buffer, 0, used);
  return (Value)copy;
}
