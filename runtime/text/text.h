// Strings for the rest of the runtime.
#pragma once
#include "generated/intrinsics/string.h"
#include "generated/intrinsics/text.h"
#include "ingot.h"

#define MAX_STRING_LENGTH ((1 << 29) - 24)
// Below this length a copy is cheaper than a rope or a slice.
#define MIN_SHARED_LENGTH 24

INLINE bool string_is_wide(Value text) { return header_of(text)->flags & TEXT_WIDE; }
INLINE uint32_t string_length(Value text) { return as_string(text)->length; }
INLINE const void *string_chars_at(Value flat, size_t index) {
  return (const char *)as_string(flat)->chars + (index << string_is_wide(flat));
}

// memcpy, without the call for the short runs that most strings are.
INLINE void copy_bytes(void *to, const void *from, size_t count) {
  char *out = to;
  const char *in = from;
  if (count > 32) {
    __builtin_memcpy(out, in, count);
  } else if (count >= 16) {
    __builtin_memcpy(out, in, 16);
    __builtin_memcpy(out + count - 16, in + count - 16, 16);
  } else if (count >= 8) {
    __builtin_memcpy(out, in, 8);
    __builtin_memcpy(out + count - 8, in + count - 8, 8);
  } else if (count >= 4) {
    __builtin_memcpy(out, in, 4);
    __builtin_memcpy(out + count - 4, in + count - 4, 4);
  } else if (count > 0) {
    out[0] = in[0];
    out[count / 2] = in[count / 2];
    out[count - 1] = in[count - 1];
  }
}

// From one to eight characters, the first in the lowest byte, and then zeros.
INLINE uint64_t load_chars(const uint8_t *chars, size_t count) {
  uint64_t word;
  uint32_t low, high;
  if (count >= 8) {
    __builtin_memcpy(&word, chars, 8);
    return word;
  }
  if (count < 4) return chars[0] | chars[count / 2] << count / 2 * 8 | chars[count - 1] << (count - 1) * 8;
  __builtin_memcpy(&low, chars, 4);
  __builtin_memcpy(&high, chars + count - 4, 4);
  return low | (uint64_t)high << (count - 4) * 8;
}

void widen_chars(uint16_t *to, const uint8_t *from, size_t count);

// Copies part of a flat string, widening it if `wide`. A wide string needs a wide destination.
INLINE void string_copy_range(void *to, bool wide, Value flat, size_t from, size_t count) {
  if (likely(string_is_wide(flat) == wide)) copy_bytes(to, string_chars_at(flat, from), count << wide);
  else widen_chars(to, string_chars_at(flat, from), count);
}

NORETURN void throw_string_too_long(void);

// A flat string whose characters the caller fills in. A wide string may hold only Latin-1 characters.
INLINE String *string_allocate(size_t length, bool wide) {
  if (unlikely(length > MAX_STRING_LENGTH)) throw_string_too_long();
  size_t bytes = sizeof(String) + round_to_words(length << wide);
  String *string = likely(bytes <= MAX_SMALL_BYTES) ? gc_allocate_small(bytes) : gc_allocate(bytes);
  *string = (String){{HEADER_WITH_FLAGS(&string_shape, KIND_STRING, TEXT_INLINE | wide)}, length, 0, string + 1};
  return string;
}

// Part of a flat string.
INLINE Value flat_substring(Value flat, size_t from, size_t to) {
  size_t length = to - from;
  if (length == 1) return unit_string(string_unit(flat, from));
  if (length - 2 >= MIN_SHARED_LENGTH - 2 || length == string_length(flat) || string_is_wide(flat))
    return rt_substring(flat, from, to);
  String *copy = string_allocate(length, false);
  copy_bytes(copy + 1, (const char *)as_string(flat)->chars + from, length);
  return (Value)copy;
}

#define SAME_AT(offset, size) (__builtin_memcmp(a + (offset), b + (offset), size) == 0)

INLINE bool same_bytes(const char *a, const char *b, size_t count) {
  if (count > 16) return SAME_AT(0, count);
  if (count >= 8) return SAME_AT(0, 8) && SAME_AT(count - 8, 8);
  if (count >= 4) return SAME_AT(0, 4) && SAME_AT(count - 4, 4);
  return count == 0 || (a[0] == b[0] && a[count / 2] == b[count / 2] && a[count - 1] == b[count - 1]);
}

// Of two strings that are not the same cell.
INLINE bool may_be_same_text(Value left, Value right) {
  return string_length(left) == string_length(right) && !(header_of(left)->flags & header_of(right)->flags & TEXT_ATOM);
}

INLINE bool flat_strings_equal(Value left, Value right) {
  bool wide = string_is_wide(left);
  if (string_length(left) != string_length(right)) return false;
  if (unlikely(wide != string_is_wide(right))) return rt_compare_strings(left, right) == 0;
  return same_bytes(as_string(left)->chars, as_string(right)->chars, (size_t)string_length(left) << wide);
}

Value string_from_latin1(const void *chars, size_t length);
// Copies a flat string's characters, widening them if `wide`.
void string_copy_chars(void *to, bool wide, Value text);
Value rt_string_from_c(const char *utf8);
Value string_from_utf8(const uint8_t *bytes, size_t count);
// For what the build has packed. `size` is that of the result, in bytes.
void inflate_bytes(const uint8_t *packed, uint8_t *out);
Value inflate_utf8(const uint8_t *packed, size_t size);
// Returns a KIND_BYTES storage with a zero byte after the text. A lone surrogate becomes U+FFFD.
Value string_to_utf8(Value text, size_t *count);
// The same bytes. They are on the heap, which keeps them in place for as long as the pointer is on the stack.
char *string_to_c(Value text);

// Among the flags: `hash` is this run's. Before that, a static atom has there the one that the compiler gave it.
#define TEXT_HASHED 128
INLINE bool string_has_hash(Value text) { return header_of(text)->flags & TEXT_HASHED; }
uint32_t compute_string_hash(Value text);
INLINE uint32_t string_hash(Value text) {
  return likely(string_has_hash(text)) ? as_string(text)->hash : compute_string_hash(text);
}

// The key for a string: its atom, or its array index.
Value string_to_key(Value text);
