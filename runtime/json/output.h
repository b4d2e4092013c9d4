// The growing text that JSON.stringify writes.
//
// It is always bytes. A character beyond Latin-1 is a marker and two more bytes, and is widened at the
// end, so nothing else needs a UTF-16 version.
#pragma once
#include "ingot.h"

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
  __builtin_memcpy(out->at, chars, count);
  out->at += count;
}

INLINE void output_char(Output *out, char ascii) { output_ascii(out, &ascii, 1); }

void output_int(Output *out, int64_t value);
void output_double(Output *out, double value);
void output_verbatim(Output *out, Value text);
// QuoteJSONString.
void output_quoted(Output *out, Value text);
