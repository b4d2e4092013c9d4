// Splits the head of an HTTP/1 message (RFC 9112). It is strict: lines end in CRLF, and none is folded.
#include "io/io.h"

// As HeadFault, in stdlib/node/http/parser.ts.
enum { BAD_START_LINE = -1, BAD_FIELD = -2 };

static bool is_token(uint8_t byte) {
  static const uint64_t bits[] = {0x03ff6cfa00000000, 0x57ffffffc7fffffe};
  return byte < 128 && bits[byte >> 6] >> (byte & 63) & 1;
}

static bool is_blank(uint8_t byte) { return byte == ' ' || byte == '\t'; }

// Stops at the line's CR at the latest.
static const uint8_t *skip_text(const uint8_t *at) {
  while ((*at >= ' ' && *at != 0x7f) || *at == '\t') at++;
  return at;
}

static void append_text(Value list, const uint8_t *from, const uint8_t *to) {
  rt_append(list, string_from_latin1(from, to - from));
}

static bool parse_start_line(const uint8_t *at, const uint8_t *end, Value parts) {
  if (skip_text(at) != end) return false;
  for (int i = 0; i < 2; i++) {
    const uint8_t *from = at;
    while (*at > ' ' && *at < 0x80) at++;
    if (at == from || *at == '\t' || *at >= 0x80) return false;
    append_text(parts, from, at);
    if (at < end) at++;
  }
  append_text(parts, at, end);
  return true;
}

static bool parse_field(const uint8_t *name, const uint8_t *end, Value fields) {
  const uint8_t *colon = name;
  while (is_token(*colon)) colon++;
  if (colon == name || *colon != ':' || skip_text(colon) != end) return false;
  const uint8_t *value = colon + 1;
  while (is_blank(*value)) value++;
  while (end > value && is_blank(end[-1])) end--;
  append_text(fields, name, colon);
  append_text(fields, value, end);
  return true;
}

int64_t rt_parse_head(Value view, int64_t from, int64_t to, Value start, Value fields) {
  Value storage = as_view(view)->bytes;
  const uint8_t *bytes = as_view(view)->data, *at = bytes + from, *feed;
  int64_t result = 0;
  for (bool is_first = start != UNDEFINED; !result && (feed = memchr(at, '\n', bytes + to - at)); is_first = false) {
    if (feed == at || feed[-1] != '\r') result = is_first ? BAD_START_LINE : BAD_FIELD;
    else if (is_first) result = parse_start_line(at, feed - 1, start) ? 0 : BAD_START_LINE;
    else if (feed - 1 == at) result = feed + 1 - bytes;
    else result = parse_field(at, feed - 1, fields) ? 0 : BAD_FIELD;
    at = feed + 1;
  }
  KEEP_ALIVE(storage);
  return result;
}
