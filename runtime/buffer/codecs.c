// Buffer's encodings. UTF-8 is in utf8.c.
#include "generated/intrinsics/buffer.h"
#include "object/typed_array.h"
#include "text/text.h"
#include <string.h>

Value rt_decode_latin1(Value view, int64_t from, int64_t to, int64_t mask) {
  String *text = string_allocate(to - from, false);
  const uint8_t *restrict in = as_view(view)->data + from;
  uint8_t *restrict out = (uint8_t *)(text + 1);
  if (mask == 0xff) memcpy(out, in, to - from);
  else
    for (int64_t i = 0; i < to - from; i++) out[i] = in[i] & mask;
  return (Value)text;
}

Value rt_decode_utf16(Value view, int64_t from, int64_t to) {
  String *text = string_allocate((to - from) / 2, true);
  memcpy(text + 1, as_view(view)->data + from, (to - from) & ~1);
  return (Value)text;
}

Value rt_decode_hex(Value view, int64_t from, int64_t to) {
  static const char digits[] = "0123456789abcdef";
  String *text = string_allocate((to - from) * 2, false);
  const uint8_t *in = as_view(view)->data;
  char *out = (char *)(text + 1);
  for (int64_t i = from; i < to; i++) {
    *out++ = digits[in[i] >> 4];
    *out++ = digits[in[i] & 15];
  }
  return (Value)text;
}

#define ALPHANUMERICS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789"
static const char STANDARD_ALPHABET[] = ALPHANUMERICS "+/", URL_ALPHABET[] = ALPHANUMERICS "-_";

Value rt_decode_base64(Value view, int64_t from, int64_t to, bool for_urls) {
  const char *alphabet = for_urls ? URL_ALPHABET : STANDARD_ALPHABET;
  int64_t count = to - from, length = for_urls ? (count * 4 + 2) / 3 : (count + 2) / 3 * 4;
  String *text = string_allocate(length, false);
  const uint8_t *in = as_view(view)->data + from;
  char *out = (char *)(text + 1), *end = out + length;
  for (; count >= 3; count -= 3, in += 3, out += 4) {
    uint32_t bits = in[0] << 16 | in[1] << 8 | in[2];
    out[0] = alphabet[bits >> 18];
    out[1] = alphabet[bits >> 12 & 63];
    out[2] = alphabet[bits >> 6 & 63];
    out[3] = alphabet[bits & 63];
  }
  if (count > 0) {
    uint32_t bits = in[0] << 16 | (count == 2 ? in[1] << 8 : 0);
    for (int i = 0; i <= count; i++) *out++ = alphabet[bits >> (18 - 6 * i) & 63];
    while (out < end) *out++ = '=';
  }
  return (Value)text;
}

INLINE int64_t smaller(int64_t a, int64_t b) { return a < b ? a : b; }

int64_t rt_encode_latin1(Value view, int64_t from, int64_t to, Value text) {
  flatten(text);
  int64_t count = smaller(string_length(text), to - from);
  uint8_t *out = as_view(view)->data + from;
  if (!string_is_wide(text)) copy_bytes(out, as_string(text)->chars, count);
  else
    for (int64_t i = 0; i < count; i++) out[i] = string_unit(text, i);
  return count;
}

int64_t rt_encode_utf16(Value view, int64_t from, int64_t to, Value text) {
  flatten(text);
  int64_t count = smaller(string_length(text), (to - from) / 2);
  uint8_t *out = as_view(view)->data + from;
  for (int64_t i = 0; i < count; i++) {
    uint16_t unit = string_unit(text, i);
    memcpy(out + 2 * i, &unit, 2);
  }
  return count * 2;
}

// As in Node, only the low byte of a character counts, here and in base64.
INLINE int hex_digit(uint8_t c) {
  return (unsigned)(c - '0') < 10 ? c - '0' : (unsigned)((c | 32) - 'a') < 6 ? (c | 32) - 'a' + 10 : -1;
}

int64_t rt_encode_hex(Value view, int64_t from, int64_t to, Value text) {
  flatten(text);
  int64_t count = smaller(string_length(text) / 2, to - from);
  uint8_t *out = as_view(view)->data + from;
  for (int64_t i = 0; i < count; i++) {
    int high = hex_digit(string_unit(text, 2 * i)), low = hex_digit(string_unit(text, 2 * i + 1));
    if ((high | low) < 0) return i;
    out[i] = high << 4 | low;
  }
  return count;
}

// -1 for a character that is no digit.
static const int8_t *base64_digits(void) {
  static int8_t digits[256];
  if (digits[0] == 0) {
    memset(digits, -1, sizeof digits);
    for (int i = 0; i < 64; i++) digits[(int)STANDARD_ALPHABET[i]] = digits[(int)URL_ALPHABET[i]] = i;
  }
  return digits;
}

int64_t rt_encode_base64(Value view, int64_t from, int64_t to, Value text) {
  flatten(text);
  const int8_t *digits = base64_digits();
  uint8_t *out = as_view(view)->data;
  int64_t at = from, i = 0, length = string_length(text);
  if (!string_is_wide(text)) {
    for (const uint8_t *in = as_string(text)->chars; i + 4 <= length && at + 3 <= to; i += 4, at += 3) {
      int a = digits[in[i]], b = digits[in[i + 1]], c = digits[in[i + 2]], d = digits[in[i + 3]];
      if ((a | b | c | d) < 0) break;
      out[at] = a << 2 | b >> 4;
      out[at + 1] = b << 4 | c >> 2;
      out[at + 2] = c << 6 | d;
    }
  }
  for (unsigned bits = 0, bit_count = 0; i < length && at < to; i++) {
    uint8_t c = string_unit(text, i);
    if (c == '=') break;
    if (digits[c] < 0) continue;
    bits = bits << 6 | digits[c];
    if ((bit_count += 6) >= 8) out[at++] = bits >> (bit_count -= 8);
  }
  return at - from;
}
