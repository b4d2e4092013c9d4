// Strings, to and from the three encodings.
#include "addon/addon.h"
#include "generated/intrinsics/buffer.h"
#include "text/utf8.h"

typedef Value Decoder(const void *units, size_t length);

Value text_from_utf8(const char *bytes, size_t length) {
  return string_from_utf8((const uint8_t *)(bytes ? bytes : ""), length == AUTO_LENGTH ? strlen(bytes) : length);
}

static Value decode_utf8(const void *units, size_t length) { return text_from_utf8(units, length); }

static Value decode_latin1(const void *units, size_t length) {
  return string_from_latin1(units, length == AUTO_LENGTH ? strlen(units) : length);
}

static Value decode_utf16(const void *units, size_t length) {
  if (length == AUTO_LENGTH) {
    for (length = 0; ((const uint16_t *)units)[length];) length++;
  }
  if (length == 0) return rt_string_from_c("");
  String *text = string_allocate(length, true);
  memcpy(text + 1, units, 2 * length);
  return (Value)text;
}

static Status create_string(Env *env, Decoder *decode, const void *units, size_t length, Handle *result) {
  REQUIRE_GIVEN(result && (units || length == 0) && (length == AUTO_LENGTH || length <= INT32_MAX));
  CATCH_THROWS();
  return give(env, result, decode(units ? units : "", length));
}

#define DEFINE_MAKERS(encoding)                                                                                        \
  Status napi_create_string_##encoding(Env *env, const void *units, size_t length, Handle *result) {                   \
    return create_string(env, decode_##encoding, units, length, result);                                               \
  }                                                                                                                    \
  Status node_api_create_property_key_##encoding(Env *env, const void *units, size_t length, Handle *result) {         \
    return create_string(env, decode_##encoding, units, length, result);                                               \
  }
DEFINE_MAKERS(latin1)
DEFINE_MAKERS(utf8)
DEFINE_MAKERS(utf16)

// The interface allows a copy, if the characters are given back at once.
#define DEFINE_EXTERNAL_MAKER(encoding)                                                                                \
  Status node_api_create_external_string_##encoding(Env *env, void *units, size_t length, Finalize *finalize,          \
                                                    void *hint, Handle *result, bool *was_copied) {                    \
    Status status = create_string(env, decode_##encoding, units, length, result);                                      \
    if (status != OK) return status;                                                                                   \
    if (was_copied) *was_copied = true;                                                                                \
    if (finalize) finalize(env, units, hint);                                                                          \
    return report(env, OK);                                                                                            \
  }
DEFINE_EXTERNAL_MAKER(latin1)
DEFINE_EXTERNAL_MAKER(utf16)

// Gives how many units it wrote, which are at most `room`; or with no buffer, how many there are. A zero follows them.
typedef size_t Encoder(Value flat, void *buffer, size_t room);

static size_t encode_latin1(Value flat, void *buffer, size_t room) {
  if (!buffer) return string_length(flat);
  uint8_t *units = buffer;
  size_t count = 0;
  for (; count < room && count < string_length(flat); count++) units[count] = (uint8_t)string_unit(flat, count);
  units[count] = 0;
  return count;
}

static size_t encode_utf16(Value flat, void *buffer, size_t room) {
  if (!buffer) return string_length(flat);
  size_t count = room < string_length(flat) ? room : string_length(flat);
  string_copy_range(buffer, true, flat, 0, count);
  ((uint16_t *)buffer)[count] = 0;
  return count;
}

static size_t encode_utf8(Value flat, void *buffer, size_t room) {
  if (!buffer) return rt_utf8_length(flat);
  uint8_t *out = buffer, *end = out + room;
  for (size_t index = 0; index < string_length(flat);) {
    uint32_t point = next_point(flat, &index);
    if (out + continuation_count(point) >= end) break;
    out = put_point(out, point);
  }
  *out = 0;
  return out - (uint8_t *)buffer;
}

static Status read_string(Env *env, Encoder *encode, Handle handle, void *buffer, size_t size, size_t *result) {
  REQUIRE_GIVEN(handle);
  Value text = value_of(handle);
  REQUIRE(is_string(text), STRING_EXPECTED);
  REQUIRE_GIVEN(buffer || result);
  flatten(text);
  size_t count = buffer && size == 0 ? 0 : encode(text, buffer, size > INT32_MAX ? INT32_MAX : size - 1);
  if (result) *result = count;
  return report(env, OK);
}

#define DEFINE_READER(encoding)                                                                                        \
  Status napi_get_value_string_##encoding(Env *env, Handle text, void *buffer, size_t size, size_t *result) {          \
    return read_string(env, encode_##encoding, text, buffer, size, result);                                            \
  }
DEFINE_READER(latin1)
DEFINE_READER(utf8)
DEFINE_READER(utf16)
