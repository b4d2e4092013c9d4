// Finding one string in another, and splitting on it.
#include "text/text.h"
#include <string.h>

// Both are flat, and the needle fits at `at`.
INLINE bool occurs_at(Value text, Value needle, size_t at) {
  size_t count = string_length(needle);
  bool wide = string_is_wide(text);
  if (count > 8 && wide == string_is_wide(needle))
    return memcmp(string_chars_at(text, at), as_string(needle)->chars, count << wide) == 0;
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

int64_t rt_index_of_text(Value text, Value needle, int64_t from) {
  enum { MAX_FALSE_STARTS = 16 };
  int64_t count = string_length(needle), starts_end = string_length(text) - count + 1;
  if (from >= starts_end) return -1;
  if (count == 0) return from;
  flatten(text);
  flatten(needle);
  for (unsigned false_starts = 0;; false_starts++, from++) {
    from = find_unit(text, string_unit(needle, 0), from, starts_end);
    if (from < 0 || count == 1 || occurs_at(text, needle, from)) return from;
    if (false_starts >= MAX_FALSE_STARTS && string_is_wide(text) >= string_is_wide(needle))
      return find_in_linear_time(text, string_is_wide(text) == string_is_wide(needle) ? needle : widened(needle), from);
  }
}

int64_t rt_last_index_of_text(Value text, Value needle, int64_t from) {
  int64_t last_start = (int64_t)string_length(text) - string_length(needle);
  flatten(text);
  flatten(needle);
  for (int64_t at = from < last_start ? from : last_start; at >= 0; at--) {
    if (occurs_at(text, needle, at)) return at;
  }
  return -1;
}

Value rt_split_text(Value text, Value separator, int64_t limit) {
  Value pieces = new_empty_array(KIND_ARRAY_ANY);
  int64_t length = string_length(text), gap = string_length(separator);
  if (gap == 0) {
    int64_t count = length < limit ? length : limit;
    rt_reserve_elements(pieces, count);
    for (int64_t at = 0; at < count; at++) rt_append(pieces, rt_substring(text, at, at + 1));
    return pieces;
  }
  for (int64_t from = 0; from <= length && as_array(pieces)->length < limit;) {
    int64_t to = rt_index_of_text(text, separator, from);
    if (to < 0) to = length;
    rt_append(pieces, rt_substring(text, from, to));
    from = to + gap;
  }
  return pieces;
}
