// Finding one string in another, and splitting on it.
#include "object/object.h"
#include "text/text.h"
#include <string.h>
#ifdef __SSE2__
#include <emmintrin.h>
#endif

// Both are flat, and the needle fits at `at`.
INLINE bool occurs_at(Value text, Value needle, size_t at) {
  size_t count = string_length(needle);
  bool wide = string_is_wide(text);
  if (likely(wide == string_is_wide(needle)))
    return same_bytes(string_chars_at(text, at), as_string(needle)->chars, count << wide);
  for (size_t i = 0; i < count; i++) {
    if (string_unit(text, at + i) != string_unit(needle, i)) return false;
  }
  return true;
}

bool rt_has_text_at(Value text, Value needle, int64_t at) {
  if (at < 0 || at + string_length(needle) > string_length(text)) return false;
  flatten(text);
  flatten(needle);
  return occurs_at(text, needle, at);
}

INLINE int64_t find_unit(Value text, unsigned unit, size_t from, size_t to) {
  if (string_is_wide(text)) {
    const uint16_t *chars = as_string(text)->chars;
    for (size_t at = from; at < to; at++) {
      if (chars[at] == unit) return at;
    }
    return -1;
  }
  const uint8_t *chars = as_string(text)->chars, *found = unit > 0xff ? NULL : memchr(chars + from, unit, to - from);
  return found ? found - chars : -1;
}

// memmem takes linear time, but it is slow to start. In UTF-16 it can find a needle at an odd byte.
static int64_t find_in_linear_time(Value text, Value needle, size_t from) {
  bool wide = string_is_wide(text);
  const char *chars = as_string(text)->chars, *end = string_chars_at(text, string_length(text));
  for (const char *at = string_chars_at(text, from);; at++) {
    at = memmem(at, end - at, as_string(needle)->chars, (size_t)string_length(needle) << wide);
    if (!at) return -1;
    if (((at - chars) & wide) == 0) return (at - chars) >> wide;
  }
}

static Value widened(Value flat) {
  String *copy = string_allocate(string_length(flat), true);
  string_copy_chars(copy + 1, true, flat);
  return (Value)copy;
}

// Skips the starts at which the needle's first and last units are not both in place, sixteen bytes at a time.
INLINE int64_t skip_hopeless_starts(Value text, Value needle, int64_t from, int64_t starts_end) {
#ifdef __SSE2__
  size_t last = string_length(needle) - 1;
  unsigned head = string_unit(needle, 0), tail = string_unit(needle, last);
  bool wide = string_is_wide(text);
  __m128i heads = wide ? _mm_set1_epi16(head) : _mm_set1_epi8(head);
  __m128i tails = wide ? _mm_set1_epi16(tail) : _mm_set1_epi8(tail);
  for (int64_t step = 16 >> wide; from + step <= starts_end; from += step) {
    __m128i differences = (_mm_loadu_si128(string_chars_at(text, from)) ^ heads) |
                          (_mm_loadu_si128(string_chars_at(text, from + last)) ^ tails);
    unsigned found = _mm_movemask_epi8(wide ? _mm_cmpeq_epi16(differences, _mm_setzero_si128())
                                            : _mm_cmpeq_epi8(differences, _mm_setzero_si128()));
    if (found) return from + (__builtin_ctz(found) >> wide);
  }
#else
  (void)text, (void)needle, (void)starts_end;
#endif
  return from;
}

__attribute__((noinline)) static int64_t find_text(Value text, Value needle, int64_t from, int64_t starts_end) {
  // Comparing at false starts may cost this much, and as much again as the scan has advanced.
  enum { FREE_COMPARISONS = 256 };
  int64_t allowance = FREE_COMPARISONS - from;
  for (;; from++) {
    from = skip_hopeless_starts(text, needle, from, starts_end);
    if (from == starts_end) return -1;
    if (string_unit(text, from) != string_unit(needle, 0))
      from = find_unit(text, string_unit(needle, 0), from, starts_end);
    if (from < 0 || occurs_at(text, needle, from)) return from;
    allowance -= string_length(needle);
    if (allowance + from < 0 && string_is_wide(text) >= string_is_wide(needle))
      return find_in_linear_time(text, string_is_wide(text) == string_is_wide(needle) ? needle : widened(needle), from);
  }
}

int64_t rt_index_of_text(Value text, Value needle, int64_t from) {
  int64_t count = string_length(needle), starts_end = string_length(text) - count + 1;
  if (from >= starts_end) return -1;
  if (count == 0) return from;
  flatten(text);
  flatten(needle);
  if (count == 1 && !string_is_wide(text)) return find_unit(text, string_unit(needle, 0), from, starts_end);
  return find_text(text, needle, from, starts_end);
}

int64_t rt_last_index_of_text(Value text, Value needle, int64_t from) {
  int64_t last_start = (int64_t)string_length(text) - string_length(needle);
  flatten(text);
  flatten(needle);
  for (int64_t at = from < last_start ? from : last_start; at >= 0; at--) {
    if (string_length(needle) > 0 && string_unit(text, at) != string_unit(needle, 0)) continue;
    if (occurs_at(text, needle, at)) return at;
  }
  return -1;
}

INLINE void add_piece(Value pieces, Value flat, size_t from, size_t to) {
  Value piece = flat_substring(flat, from, to);
  gc_store(extend_array(pieces), piece);
}

// Bit i says whether byte i of the sixteen is `unit`.
INLINE unsigned find_in_block(const uint8_t *block, uint8_t unit) {
#ifdef __SSE2__
  return _mm_movemask_epi8(_mm_cmpeq_epi8(_mm_loadu_si128((const void *)block), _mm_set1_epi8(unit)));
#else
  unsigned found = 0;
  for (unsigned i = 0; i < 16; i++) found |= (block[i] == unit) << i;
  return found;
#endif
}

// The same for the bytes of the text from `at` on, however few they are.
INLINE unsigned find_from(const uint8_t *chars, size_t length, size_t at, uint8_t unit) {
  if (at + 16 <= length) return find_in_block(chars + at, unit);
  if (length >= 16) return find_in_block(chars + length - 16, unit) >> (at + 16 - length);
  unsigned found = 0;
  for (size_t i = at; i < length; i++) found |= (chars[i] == unit) << (i - at);
  return found;
}

// Of sixteen. The compiler's own is a call unless it may assume a recent processor.
INLINE unsigned count_bits(unsigned bits) {
  bits -= bits >> 1 & 0x5555;
  bits = (bits & 0x3333) + (bits >> 2 & 0x3333);
  return ((bits + (bits >> 4)) & 0x0f0f) * 0x101 >> 8 & 0x1f;
}

// Counts first, so that the array is made once. `chars` pins the text.
static Value split_latin1(Value text, uint8_t separator) {
  const uint8_t *chars = as_string(text)->chars;
  size_t length = string_length(text), count = 1, from = 0;
  for (size_t at = 0; at < length; at += 16) count += count_bits(find_from(chars, length, at, separator));
  Value pieces = array_allocate(KIND_ARRAY_ANY, count);
  for (size_t at = 0; at < length; at += 16) {
    for (unsigned found = find_from(chars, length, at, separator); found; found &= found - 1) {
      add_piece(pieces, text, from, at + __builtin_ctz(found));
      from = at + __builtin_ctz(found) + 1;
    }
  }
  add_piece(pieces, text, from, length);
  KEEP_ALIVE(chars);
  return pieces;
}

Value rt_split_text(Value text, Value separator, int64_t limit) {
  int64_t length = string_length(text), gap = string_length(separator);
  flatten(text);
  if (gap == 1 && limit > length && !string_is_wide(text) && rt_string_unit(separator, 0) <= 0xff)
    return split_latin1(text, string_unit(separator, 0));
  Value pieces = new_empty_array(KIND_ARRAY_ANY);
  if (gap == 0) {
    int64_t count = length < limit ? length : limit;
    rt_reserve_elements(pieces, count);
    for (int64_t at = 0; at < count; at++) {
      Value piece = unit_string(string_unit(text, at));
      gc_store(extend_array(pieces), piece);
    }
    return pieces;
  }
  for (int64_t from = 0; from <= length && as_array(pieces)->length < limit;) {
    int64_t to = rt_index_of_text(text, separator, from);
    if (to < 0) to = length;
    add_piece(pieces, text, from, to);
    from = to + gap;
  }
  return pieces;
}
