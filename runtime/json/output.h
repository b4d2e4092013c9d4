// The growing text that JSON.stringify writes.
//
// It is always bytes. A character beyond Latin-1 is a marker and two more bytes, and is widened at the
// end, so nothing else needs a UTF-16 version.
#pragma once
#include "text/text.h"
#include "json/chunk.h"

// It lives on the C stack, where `storage` keeps the bytes in place.
typedef struct Output {
  uint8_t *at, *limit;
  Value storage;
  size_t marker_count;
} Output;

Output output_open(void);
Value output_finish(Output *out);
COLD void output_grow(Output *out, size_t count);

INLINE void output_reserve(Output *out, size_t count) {
  if (unlikely((size_t)(out->limit - out->at) < count)) output_grow(out, count);
}

INLINE void output_ascii(Output *out, const char *chars, size_t count) {
  output_reserve(out, count);
  uint8_t *to = out->at;
  __builtin_memcpy(to, chars, count);
  out->at = to + count;
}

INLINE void output_char(Output *out, char ascii) { output_ascii(out, &ascii, 1); }

void output_int(Output *out, int64_t value);
void output_double(Output *out, double value);
void output_verbatim(Output *out, Value text);
void output_any_quoted(Output *out, Value text);

// QuoteJSONString.
INLINE void output_quoted(Output *out, Value text) {
  const uint8_t *chars = as_string(text)->chars;
  size_t length = as_string(text)->length;
  uint8_t *to = out->at;
  if (unlikely(!chars || string_is_wide(text) || out->limit - to < CHUNK_SIZE + 2)) return output_any_quoted(out, text);
  Chunk chunk = load_chunk(chars, length);
  if (first_special(chunk) < length) return output_any_quoted(out, text);
  to[0] = '"';
  store_chunk(to + 1, chunk);
  to[length + 1] = '"';
  out->at = to + length + 2;
}
