// UTF-8 in a view. Runs of ASCII, which most text is, go a word at a time.
#include "text/utf8.h"
#include "generated/intrinsics/buffer.h"
#include "object/typed_array.h"
#include <string.h>

static size_t ascii_prefix(const uint8_t *bytes, size_t count) {
  size_t at = 0;
  for (uint64_t words[4]; at + sizeof words <= count; at += sizeof words) {
    memcpy(words, bytes + at, sizeof words);
    if ((words[0] | words[1] | words[2] | words[3]) & 0x8080808080808080) break;
  }
  while (at < count && bytes[at] < 0x80) at++;
  return at;
}

bool rt_is_all_ascii(Value view) {
  size_t count;
  const uint8_t *bytes = view_bytes(view, &count);
  return ascii_prefix(bytes, count) == count;
}

bool rt_is_valid_utf8(Value view) {
  static const uint32_t smallest[] = {0, 0x80, 0x800, 0x10000};
  size_t count;
  const uint8_t *bytes = view_bytes(view, &count);
  for (size_t at = 0; (at += ascii_prefix(bytes + at, count - at)) < count;) {
    uint32_t lead = bytes[at++], more = lead < 0xe0 ? 1 : lead < 0xf0 ? 2 : 3, point = lead & (0x7f >> more);
    if (lead < 0xc0 || at + more > count) return false;
    for (uint32_t i = 0; i < more; i++, at++) {
      if (bytes[at] >> 6 != 2) return false;
      point = point << 6 | (bytes[at] & 0x3f);
    }
    if (point < smallest[more] || point > 0x10ffff || point >> 11 == 0x1b) return false;
  }
  return true;
}

Value rt_decode_utf8(Value view, int64_t from, int64_t to) {
  const uint8_t *start = as_view(view)->data + from;
  size_t count = to - from;
  Value bytes = as_view(view)->bytes;
  Value text = ascii_prefix(start, count) == count ? string_from_latin1(start, count) : string_from_utf8(start, count);
  KEEP_ALIVE(bytes);
  return text;
}

// How many of the first `limit` characters can be copied as they are.
INLINE size_t plain_prefix(Value flat, size_t limit) {
  return string_is_wide(flat) ? 0 : ascii_prefix(as_string(flat)->chars, limit);
}

int64_t rt_utf8_length(Value text) {
  flatten(text);
  size_t length = string_length(text), index = plain_prefix(text, length), count = index;
  while (index < length) count += 1 + continuation_count(next_point(text, &index));
  return count;
}

int64_t rt_encode_utf8(Value view, int64_t from, int64_t to, Value text) {
  flatten(text);
  size_t length = string_length(text), room = to - from, index = plain_prefix(text, length < room ? length : room);
  uint8_t *out = as_view(view)->data + from;
  copy_bytes(out, as_string(text)->chars, index);
  size_t count = index;
  while (index < length) {
    uint32_t point = next_point(text, &index);
    if (count + continuation_count(point) >= room) break;
    count = put_point(out + count, point) - out;
  }
  return count;
}
