// The elements of typed arrays and of DataView, and the exotic behaviour of typed arrays (ECMA-262, 10.4.5).
#include "object/typed_array.h"
#include "number/bigint.h"
#include "text/text.h"
#include <math.h>

// A binary16 number has a sign, five bits of exponent and ten of fraction.
#define FLOAT16_SIGN 0x8000
#define FLOAT16_INFINITY 0x7c00
#define FLOAT16_NAN 0x7e00
#define FLOAT16_FRACTION_BITS 10
#define FLOAT16_MIN_EXPONENT (-14)

double float16_to_double(uint16_t bits) {
  int magnitude = bits & ~FLOAT16_SIGN, field = magnitude >> FLOAT16_FRACTION_BITS, steps = field > 0 ? field - 1 : 0;
  double number = magnitude > FLOAT16_INFINITY    ? NAN
                  : magnitude == FLOAT16_INFINITY ? INFINITY
                                                  : ldexp(magnitude - (steps << FLOAT16_FRACTION_BITS),
                                                          steps + FLOAT16_MIN_EXPONENT - FLOAT16_FRACTION_BITS);
  return bits & FLOAT16_SIGN ? -number : number;
}

// The significand's leading bit, and any carry from rounding it, add into the exponent's field.
uint16_t float16_of_double(double number) {
  if (number != number) return FLOAT16_NAN;
  uint16_t sign = signbit(number) ? FLOAT16_SIGN : 0;
  double magnitude = fabs(number);
  if (magnitude >= 0x1p16) return sign | FLOAT16_INFINITY;
  int exponent = magnitude < 0x1p-14 ? FLOAT16_MIN_EXPONENT : ilogb(magnitude);
  int significand = lrint(ldexp(magnitude, FLOAT16_FRACTION_BITS - exponent));
  return sign | (((exponent - FLOAT16_MIN_EXPONENT) << FLOAT16_FRACTION_BITS) + significand);
}

double rt_round_to_float16(double number) { return float16_to_double(float16_of_double(number)); }

INLINE Value decode_element(unsigned kind, uint64_t bits) {
  if (kind < KIND_FLOAT16_ARRAY) return box_int((int64_t)decode_number(kind, bits));
  if (!holds_bigints(kind)) return box_double(purify(decode_number(kind, bits)));
  return kind == KIND_BIG_INT64_ARRAY ? rt_bigint_from_int64(bits) : rt_bigint_from_uint64(bits);
}

uint64_t encode_element(unsigned kind, Value value) {
  if (holds_bigints(kind)) return rt_to_bigint64(value);
  return encode_number(kind, is_number(value) ? unbox_number(value) : rt_to_number(value));
}

Value rt_get_typed_element(Value view, int64_t index) {
  if ((uint64_t)index >= (uint64_t)view_length(view)) return UNDEFINED;
  return decode_element(kind_of(view), load_bits(as_view(view)->data, index, element_shift(kind_of(view))));
}

void rt_set_typed_element(Value view, int64_t index, Value value) {
  uint64_t bits = encode_element(kind_of(view), value);
  if ((uint64_t)index < (uint64_t)view_length(view))
    store_bits(as_view(view)->data, index, element_shift(kind_of(view)), bits);
}

Value rt_read_view(Value view, int64_t byte_index, int64_t kind, bool little_endian) {
  return decode_element(kind, rt_read_bits(view, byte_index, 1 << element_shift(kind), little_endian));
}

void rt_write_view(Value view, int64_t byte_index, int64_t kind, Value numeric, bool little_endian) {
  rt_write_bits(view, byte_index, 1 << element_shift(kind), encode_element(kind, numeric), little_endian);
}

// A string such as "1.5" or "-0" is claimed too, as an element that never exists.
static bool claims(UNUSED Value object, Key key) {
  if (!is_string(key)) return key_is_index(key);
  unsigned first = as_string(key)->length ? string_unit(key, 0) : 0;
  if (!(first - '0' <= 9 || first == '-' || first == 'I' || first == 'N')) return false;
  double number = rt_to_number(key);
  return rt_strings_equal(key, number == 0 && first == '-' ? rt_string_from_c("-0") : rt_number_to_string(number));
}

// Past the last index of an array, a key is a string.
static int64_t index_of(Key key) {
  if (key_is_index(key)) return key_index(key);
  double number = rt_to_number(key);
  return number > MAX_ARRAY_INDEX && number < 0x1p53 && number == floor(number) ? (int64_t)number : -1;
}

static bool has(Value object, Key key) { return (uint64_t)index_of(key) < (uint64_t)view_length(object); }
static bool remove_element(Value object, Key key) { return !has(object, key); }
static Value get(Value object, Key key, UNUSED Value receiver) { return rt_get_typed_element(object, index_of(key)); }

static bool get_own(Value object, Key key, Descriptor *found) {
  *found = data_descriptor(get(object, key, object), ATTR_DEFAULT);
  return has(object, key);
}

static bool define(Value object, Key key, const Descriptor *wanted) {
  unsigned given = wanted->flags / ATTR_HAS_WRITABLE & ATTR_DEFAULT;
  if (!has(object, key) || given & ~wanted->flags || wanted->flags & (ATTR_HAS_GETTER | ATTR_HAS_SETTER)) return false;
  if (wanted->flags & ATTR_HAS_VALUE) rt_set_typed_element(object, index_of(key), wanted->value);
  return true;
}

static bool set(Value object, Key key, Value value, Value receiver) {
  if (object != receiver) return !has(object, key) || ordinary_set_on_receiver(receiver, key, value);
  rt_set_typed_element(object, index_of(key), value);
  return true;
}

static void list_indices(Value object, Value keys) {
  for (int64_t i = 0; i < view_length(object); i++) rt_append(keys, rt_int_to_string(i));
}

const Exotic typed_array_exotic = {claims, get_own, define, remove_element, get, set, has, list_indices};
