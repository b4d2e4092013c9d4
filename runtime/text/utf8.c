// Conversion between strings and UTF-8.
#include "text/utf8.h"
#include <string.h>

// Reads one code point as the Encoding Standard does: a bad sequence ends before the byte that broke it.
static uint32_t decode(const uint8_t **cursor, const uint8_t *end) {
  uint32_t lead = *(*cursor)++;
  if (lead < 0x80) return lead;
  if (lead < 0xc2 || lead > 0xf4) return REPLACEMENT;
  unsigned more = lead < 0xe0 ? 1 : lead < 0xf0 ? 2 : 3;
  unsigned low = lead == 0xe0   ? 0xa0
                 : lead == 0xf0 ? 0x90
                                : 0x80,
           high = lead == 0xed   ? 0x9f
                  : lead == 0xf4 ? 0x8f
                                 : 0xbf;
  uint32_t point = lead & (0x3f >> more);
  for (; more > 0; more--, low = 0x80, high = 0xbf) {
    if (*cursor == end || **cursor < low || **cursor > high) return REPLACEMENT;
    point = point << 6 | (*(*cursor)++ & 0x3f);
  }
  return point;
}

Value string_from_utf8(const uint8_t *bytes, size_t count) {
  const uint8_t *end = bytes + count;
  uint32_t all_bits = 0;
  for (size_t i = 0; i < count; i++) all_bits |= bytes[i];
  if (all_bits < 0x80) return string_from_latin1(bytes, count);

  size_t length = 0;
  all_bits = 0;
  for (const uint8_t *at = bytes; at < end;) {
    uint32_t point = decode(&at, end);
    all_bits |= point;
    length += point > 0xffff ? 2 : 1;
  }
  String *string = string_allocate(length, all_bits > 0xff);
  uint8_t *narrow = (uint8_t *)(string + 1);
  uint16_t *wide = (uint16_t *)(string + 1);
  for (const uint8_t *at = bytes; at < end;) {
    uint32_t point = decode(&at, end);
    if (point > 0xffff) *wide++ = 0xd7c0 + (point >> 10);
    if (all_bits <= 0xff) *narrow++ = point;
    else *wide++ = point > 0xffff ? 0xdc00 + (point & 0x3ff) : point;
  }
  return (Value)string;
}

Value rt_string_from_c(const char *utf8) { return string_from_utf8((const uint8_t *)utf8, strlen(utf8)); }

Value string_to_utf8(Value text, size_t *count) {
  flatten(text);
  uint32_t length = as_string(text)->length;
  Value storage = rt_new_bytes((size_t)length * (string_is_wide(text) ? 3 : 2) + 1);
  uint8_t *start = (uint8_t *)as_storage(storage)->items, *out = start;
  for (size_t index = 0; index < length;) out = put_point(out, next_point(text, &index));
  *out = 0;
  *count = out - start;
  return storage;
}

char *string_to_c(Value text) {
  size_t count;
  return (char *)as_storage(string_to_utf8(text, &count))->items;
}
