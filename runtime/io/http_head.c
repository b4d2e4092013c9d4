// Splits the head of an HTTP/1 message (RFC 9112), if it has all come and is written in the plainest way. Anything else
// is left to stdlib/node/http/head-reader.ts, which takes several times as long, and says what is wrong.
#include "io/io.h"

static bool is_token(uint8_t byte) {
  static const uint64_t bits[] = {0x03ff6cfa00000000, 0x57ffffffc7fffffe};
  return byte < 128 && bits[byte >> 6] >> (byte & 63) & 1;
}

// Stops at the line's CR at the latest.
static const uint8_t *skip_text(const uint8_t *at) {
  while (*at >= ' ' && *at != 0x7f) at++;
  return at;
}

static void append_text(Value list, const uint8_t *from, const uint8_t *to) {
  rt_append(list, string_from_latin1(from, to - from));
}

static bool split_start_line(const uint8_t *at, const uint8_t *end, Value parts) {
  for (int i = 0; i < 2; i++) {
    const uint8_t *from = at;
    while (*at > ' ' && *at < 0x7f) at++;
    if (at == from || *at != ' ') return false;
    append_text(parts, from, at++);
  }
  append_text(parts, at, end);
  return skip_text(at) == end;
}

static bool split_field(const uint8_t *name, const uint8_t *end, Value fields) {
  const uint8_t *colon = name;
  while (is_token(*colon)) colon++;
  if (colon == name || *colon != ':' || skip_text(colon) != end || end[-1] == ' ') return false;
  const uint8_t *value = colon + 1;
  while (*value == ' ') value++;
  append_text(fields, name, colon);
  append_text(fields, value, end);
  return true;
}

int64_t rt_split_head(Value view, int64_t from, int64_t to, Value start, Value fields) {
  Value storage = as_view(view)->bytes;
  const uint8_t *bytes = as_view(view)->data, *at = bytes + from, *feed;
  int64_t result = 0;
  for (bool is_plain = true; is_plain && !result && (feed = memchr(at, '\n', bytes + to - at)); at = feed + 1) {
    if (feed == at || feed[-1] != '\r') break;
    if (at == bytes + from) is_plain = split_start_line(at, feed - 1, start);
    else if (feed - 1 == at) result = feed + 1 - bytes;
    else is_plain = split_field(at, feed - 1, fields);
  }
  KEEP_ALIVE(storage);
  return result;
}
