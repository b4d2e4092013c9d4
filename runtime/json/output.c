#include "json/output.h"
#include "number/decimal.h"

#define WIDE_MARKER 1
#define FIRST_CAPACITY 4096
#define MAX_KEPT_CAPACITY (4 << 20)
// The most bytes that one character takes, as in \u001f.
#define MAX_UNIT_BYTES 6

// The last call's buffer. A call takes it for as long as it runs, so a nested call makes its own.
ROOT static Value spare_storage;

static uint8_t *bytes_of(Value storage) { return (uint8_t *)as_storage(storage)->items; }
static size_t capacity_of(Value storage) { return storage_capacity(storage) * sizeof(Value); }
static size_t text_length(const Output *out) { return out->at - bytes_of(out->storage) - 2 * out->marker_count; }

Output output_open(void) {
  Value storage = spare_storage ? spare_storage : rt_new_bytes(FIRST_CAPACITY);
  spare_storage = 0;
  return (Output){bytes_of(storage), bytes_of(storage) + capacity_of(storage), storage, 0};
}

void output_grow(Output *out, size_t count) {
  if (text_length(out) > MAX_STRING_LENGTH) throw_string_too_long();
  size_t used = out->at - bytes_of(out->storage);
  Value storage = rt_new_bytes(2 * used + count);
  __builtin_memcpy(bytes_of(storage), bytes_of(out->storage), used);
  *out = (Output){bytes_of(storage) + used, bytes_of(storage) + capacity_of(storage), storage, out->marker_count};
}

Value output_finish(Output *out) {
  String *string = string_allocate(text_length(out), out->marker_count > 0);
  const uint8_t *from = bytes_of(out->storage);
  if (out->marker_count == 0) __builtin_memcpy(string + 1, from, string->length);
  else {
    for (uint16_t *to = (uint16_t *)(string + 1), *end = to + string->length; to < end; to++) {
      *to = *from++;
      if (*to != WIDE_MARKER) continue;
      *to = from[0] | from[1] << 8;
      from += 2;
    }
  }
  if (capacity_of(out->storage) <= MAX_KEPT_CAPACITY) spare_storage = out->storage;
  return (Value)string;
}

void output_int(Output *out, int64_t value) {
  output_reserve(out, MAX_NUMBER_TEXT);
  out->at = (uint8_t *)print_int((char *)out->at, value);
}

void output_double(Output *out, double value) {
  if (!__builtin_isfinite(value)) return output_ascii(out, "null", 4);
  output_reserve(out, MAX_NUMBER_TEXT);
  out->at = (uint8_t *)print_number((char *)out->at, value);
}

INLINE void put_unit(Output *out, unsigned unit) {
  if (unit <= 0xff && unit != WIDE_MARKER) {
    *out->at++ = unit;
    return;
  }
  __builtin_memcpy(out->at, (uint8_t[]){WIDE_MARKER, unit, unit >> 8}, 3);
  out->at += 3;
  out->marker_count++;
}

void output_verbatim(Output *out, Value text) {
  flatten(text);
  for (size_t i = 0; i < as_string(text)->length; i++) {
    output_reserve(out, MAX_UNIT_BYTES);
    put_unit(out, string_unit(text, i));
  }
}

static void put_escape(Output *out, unsigned unit) {
  static const char letters[] = {['"'] = '"',  ['\\'] = '\\', ['\b'] = 'b', ['\f'] = 'f',
                                 ['\n'] = 'n', ['\r'] = 'r',  ['\t'] = 't'};
  char letter = unit < sizeof letters ? letters[unit] : 0;
  *out->at++ = '\\';
  *out->at++ = letter ? letter : 'u';
  for (int shift = 12; !letter && shift >= 0; shift -= 4) *out->at++ = "0123456789abcdef"[unit >> shift & 15];
}

static bool is_lone_surrogate(const uint16_t *units, size_t at, size_t length) {
  if (units[at] >> 10 == 0xd800 >> 10) return at + 1 == length || units[at + 1] >> 10 != 0xdc00 >> 10;
  return units[at] >> 10 == 0xdc00 >> 10 && (at == 0 || units[at - 1] >> 10 != 0xd800 >> 10);
}

static void put_wide_contents(Output *out, const uint16_t *units, size_t length) {
  for (size_t i = 0; i < length; i++) {
    output_reserve(out, MAX_UNIT_BYTES + 1);
    if (is_special(units[i]) || is_lone_surrogate(units, i, length)) put_escape(out, units[i]);
    else put_unit(out, units[i]);
  }
}

// Room beyond a string's characters: for its quotes, one escape, and the overhang of a chunk.
#define SLACK (2 * CHUNK_SIZE)

static void put_narrow_contents(Output *out, const uint8_t *chars, size_t length) {
  for (size_t at = 0; at < length;) {
    Chunk chunk = load_chunk(chars + at, length - at);
    store_chunk(out->at, chunk);
    size_t special = first_special(chunk), run = special < length - at ? special : length - at;
    out->at += run;
    at += run;
    if (run == CHUNK_SIZE || at == length) continue;
    output_reserve(out, length - at + SLACK);
    put_escape(out, chars[at++]);
  }
}

void output_any_quoted(Output *out, Value text) {
  size_t length = as_string(text)->length;
  output_reserve(out, length + SLACK);
  flatten(text);
  const void *chars = as_string(text)->chars;
  *out->at++ = '"';
  if (string_is_wide(text)) put_wide_contents(out, chars, length);
  else put_narrow_contents(out, chars, length);
  *out->at++ = '"';
  KEEP_ALIVE(chars);
}
