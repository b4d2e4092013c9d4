// Strings: flat, sliced and roped, in Latin-1 or UTF-16.
#include "heap/space.h"
#include "text/text.h"
#include <string.h>

// Below this length a copy is cheaper than a rope or a slice.
#define MIN_SHARED_LENGTH 24

ROOT static Value single_units[256];

static NORETURN void throw_too_long(void) { rt_throw_error(ERROR_TYPE_RANGE, "Invalid string length"); }

String *string_allocate(size_t length, bool wide) {
  if (length > MAX_STRING_LENGTH) throw_too_long();
  String *string = gc_allocate(sizeof(String) + (((length << wide) + 7) & ~(size_t)7));
  *string = (String){{HEADER_WITH_FLAGS(&string_shape, KIND_STRING, TEXT_INLINE | wide)}, length, 0, string + 1};
  return string;
}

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

// Fills from the right, so the left-leaning rope that appending makes needs no stack.
void rt_flatten_rope(Value text) {
  static WordList pending;
  Rope *rope = (Rope *)text;
  bool wide = string_is_wide(text);
  String *flat = string_allocate(rope->string.length, wide);
  char *end = (char *)(flat + 1) + ((size_t)flat->length << wide);
  list_push(&pending, text);
  while (pending.count > 0) {
    Rope *part = (Rope *)pending.items[--pending.count];
    for (; !part->string.chars; part = (Rope *)part->right) list_push(&pending, part->left);
    end -= (size_t)part->string.length << wide;
    string_copy_chars(end, wide, (Value)part);
  }
  rope->string.header.flags |= TEXT_SLICE;
  rope->string.chars = flat->chars;
  gc_store(&rope->base, (Value)flat);
}

Value rt_concat(Value left, Value right) {
  size_t left_length = as_string(left)->length, length = left_length + as_string(right)->length;
  if (left_length == 0) return right;
  if (left_length == length) return left;
  bool wide = string_is_wide(left) || string_is_wide(right);
  if (length < MIN_SHARED_LENGTH) {
    String *string = string_allocate(length, wide);
    string_copy_chars(string + 1, wide, left);
    string_copy_chars((char *)(string + 1) + (left_length << wide), wide, right);
    return (Value)string;
  }
  if (length > MAX_STRING_LENGTH) throw_too_long();
  Rope *rope = gc_allocate_small(sizeof(Rope));
  *rope = (Rope){{{HEADER_WITH_FLAGS(&string_shape, KIND_STRING, wide)}, length, 0, NULL}, {left}, right};
  return (Value)rope;
}

Value rt_substring(Value text, int64_t from, int64_t to) {
  size_t length = to - from;
  if (length == as_string(text)->length) return text;
  if (length == 1) return rt_string_from_unit(rt_string_unit(text, from));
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

int64_t rt_compare_strings(Value left, Value right) {
  flatten(left);
  flatten(right);
  const String *a = as_string(left), *b = as_string(right);
  uint32_t shared = a->length < b->length ? a->length : b->length;
  int order = 0;
  if (!string_is_wide(left) && !string_is_wide(right)) {
    order = memcmp(a->chars, b->chars, shared);
  } else {
    for (uint32_t i = 0; i < shared && order == 0; i++) order = (int)string_unit(left, i) - (int)string_unit(right, i);
  }
  return order ? order : (int64_t)a->length - b->length;
}

bool rt_strings_equal(Value left, Value right) {
  if (left == right) return true;
  if (as_string(left)->length != as_string(right)->length ||
      header_of(left)->flags & header_of(right)->flags & TEXT_ATOM)
    return false;
  return rt_compare_strings(left, right) == 0;
}

// FNV-1a over code units. The compiler gives static atoms the same hash.
uint32_t string_hash(Value text) {
  String *string = as_string(text);
  if (string->hash) return string->hash;
  flatten(text);
  uint32_t hash = 0x811c9dc5;
  for (uint32_t i = 0; i < string->length; i++) hash = (hash ^ string_unit(text, i)) * 0x01000193;
  return string->hash = hash ? hash : 1;
}
