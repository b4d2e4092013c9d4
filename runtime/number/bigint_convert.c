// BigInts to and from machine integers, doubles and text.
#include "number/bigint_cell.h"
#include "number/numeral.h"
#include "text/text.h"
#include <math.h>
#include <string.h>

Value rt_bigint_from_uint64(uint64_t value) { return bigint_of_limb(value, false); }
Value rt_bigint_from_int64(int64_t value) { return bigint_of_limb(value < 0 ? -(Limb)value : (Limb)value, value < 0); }

Value rt_to_bigint(Value value) {
  if (is_object(value)) value = rt_call2(HOOK(objectToPrimitive), UNDEFINED, value, ATOM(number));
  if (is_bigint(value)) return value;
  if (is_boolean(value)) return bigint_of_limb(value == TRUE_VALUE, false);
  Value parsed = is_string(value) ? string_to_bigint(value) : UNDEFINED;
  if (parsed != UNDEFINED) return parsed;
  if (is_string(value)) rt_throw_error(ERROR_TYPE_SYNTAX, "Cannot convert %v to a BigInt", value);
  rt_throw_error(ERROR_TYPE_TYPE, "Cannot convert %v to a BigInt", value);
}

uint64_t rt_to_bigint64(Value value) {
  value = rt_to_bigint(value);
  return is_negative(value) ? -limb_at(value, 0) : limb_at(value, 0);
}

Value rt_number_to_bigint(double value, int64_t scale) {
  BinaryParts parts = binary_parts(value);
  int64_t exponent = parts.exponent + scale;
  if (exponent > 0) return bigint_shift(bigint_of_limb(parts.significand, value < 0), exponent);
  return bigint_of_limb(exponent > -LIMB_BITS ? parts.significand >> -exponent : 0, value < 0);
}

// The 64 bits of the magnitude from this position up.
static Limb bits_at(Value value, uint64_t position) {
  size_t index = position / LIMB_BITS;
  return ((uint128_t)limb_at(value, index + 1) << LIMB_BITS | limb_at(value, index)) >> position % LIMB_BITS;
}

// The lowest of the leading 64 bits stands for all that are dropped, so they are rounded once.
double rt_bigint_to_number(Value value, int64_t scale) {
  int64_t dropped = limb_count(value) > 1 ? bit_length(value) - LIMB_BITS : 0;
  double magnitude = dropped ? bits_at(value, dropped) | has_bits_below(value, dropped) : limb_at(value, 0);
  if (dropped + scale != 0) magnitude = ldexp(magnitude, dropped + scale);
  return is_negative(value) ? -magnitude : magnitude;
}

// Rounding keeps order, so only a tie needs the exact values, and then the number is whole.
double bigint_compare_to_number(Value left, double right) {
  if (isinf(right)) return -right;
  double rounded = rt_bigint_to_number(left, 0);
  if (rounded != right || fabs(right) < (double)MAX_EXACT_INT) return rounded - right;
  return bigint_compare(left, rt_number_to_bigint(right, 0));
}

// Text is converted in chunks of as many digits as fit in a limb. A long run of chunks is split in two by a power of
// the chunk's base, so that the work is in a few large multiplications or divisions.
#define MAX_UNSPLIT_CHUNKS 32

typedef struct Radix {
  unsigned radix, chunk_digits;
  Limb chunk_base;
  Value squares[32]; // chunk_base ^ 2^i, or 0 until it is needed
} Radix;

static Radix describe_radix(unsigned radix) {
  Radix result = {radix, 1, radix, {0}};
  for (Limb next; !__builtin_mul_overflow(result.chunk_base, radix, &next); result.chunk_digits++)
    result.chunk_base = next;
  return result;
}

static Value chunk_power(Radix *radix, int level) {
  if (!radix->squares[level]) {
    Value root = level > 0 ? chunk_power(radix, level - 1) : 0;
    radix->squares[level] = root ? bigint_multiply(root, root) : bigint_of_limb(radix->chunk_base, false);
  }
  return radix->squares[level];
}

// The low part has 2^level chunks.
static int split_level(size_t chunks) { return LIMB_BITS - 1 - __builtin_clzll(chunks - 1); }

// Writes the magnitude as exactly this many chunks.
static void write_chunks(char *out, size_t chunks, Value value, Radix *radix) {
  if (chunks > MAX_UNSPLIT_CHUNKS) {
    int level = split_level(chunks);
    size_t high_chunks = chunks - ((size_t)1 << level);
    Value high, low;
    bigint_divide_with_remainder(value, chunk_power(radix, level), &high, &low);
    write_chunks(out, high_chunks, high, radix);
    return write_chunks(out + high_chunks * radix->chunk_digits, chunks - high_chunks, low, radix);
  }
  Limb rest[MAX_UNSPLIT_CHUNKS];
  size_t count = limb_count(value);
  memcpy(rest, limbs_of(value), count * sizeof(Limb));
  while (chunks-- > 0) {
    Limb chunk = limbs_divide_short(rest, rest, count, radix->chunk_base);
    count -= count > 0 && rest[count - 1] == 0;
    char *start = out + chunks * radix->chunk_digits;
    if (radix->radix == 10) print_digits(start, chunk, radix->chunk_digits);
    else
      for (int i = radix->chunk_digits; i-- > 0; chunk /= radix->radix) start[i] = digit_char(chunk % radix->radix);
  }
}

static Value print_bit_groups(Value value, unsigned width) {
  size_t digits = (bit_length(value) + width - 1) / width;
  String *text = string_allocate(digits + is_negative(value), false);
  char *out = (char *)(text + 1);
  if (is_negative(value)) *out++ = '-';
  while (digits-- > 0) *out++ = digit_char(bits_at(value, digits * width) & ((1 << width) - 1));
  return (Value)text;
}

Value rt_bigint_to_string(Value value, int64_t base) {
  if (limb_count(value) == 0 || (base == 10 && bit_length(value) < LIMB_BITS))
    return rt_int_to_string(rt_to_bigint64(value));
  if ((base & (base - 1)) == 0) return print_bit_groups(value, __builtin_ctz(base));
  Radix radix = describe_radix(base);
  size_t chunks = bit_length(value) / (LIMB_BITS - 1 - __builtin_clzll(radix.chunk_base)) + 1;
  size_t length = 1 + chunks * radix.chunk_digits, start = 1;
  String *padded = string_allocate(length, false);
  char *chars = (char *)(padded + 1);
  write_chunks(chars + 1, chunks, value, &radix);
  while (chars[start] == '0') start++;
  chars[start - 1] = '-';
  return rt_substring((Value)padded, start - is_negative(value), length);
}

static Value read_chunks(const uint8_t *digits, size_t count, Radix *radix) {
  size_t chunks = (count + radix->chunk_digits - 1) / radix->chunk_digits;
  if (chunks > MAX_UNSPLIT_CHUNKS) {
    int level = split_level(chunks);
    size_t high_count = count - ((size_t)radix->chunk_digits << level);
    Value high = bigint_multiply(read_chunks(digits, high_count, radix), chunk_power(radix, level));
    return bigint_add(high, read_chunks(digits + high_count, count - high_count, radix));
  }
  BigInt *result = allocate_bigint(chunks);
  for (size_t done = 0, at = 0; done < chunks; done++) {
    Limb chunk = 0;
    for (; at < count - (chunks - 1 - done) * radix->chunk_digits; at++)
      chunk = chunk * radix->radix + digit_value(digits[at]);
    result->limbs[done] = limbs_scale(result->limbs, result->limbs, done, radix->chunk_base, chunk);
  }
  return finish_bigint(result, false);
}

static Value read_bit_groups(const uint8_t *digits, size_t count, unsigned width) {
  BigInt *result = allocate_bigint(count * width / LIMB_BITS + 1);
  Limb *out = result->limbs;
  uint128_t pending = 0;
  for (unsigned pending_bits = 0; count-- > 0;) {
    pending |= (uint128_t)digit_value(digits[count]) << pending_bits;
    pending_bits += width;
    if (pending_bits < LIMB_BITS) continue;
    *out++ = pending;
    pending >>= LIMB_BITS;
    pending_bits -= LIMB_BITS;
  }
  *out = pending;
  return finish_bigint(result, false);
}

Value string_to_bigint(Value text) {
  Numeral numeral = numeral_of(text);
  const uint8_t *start = numeral.chars;
  if (numeral.count == 0) return bigint_of_limb(0, false);
  unsigned base = take_radix_prefix(&numeral);
  bool negative = base == 10 && take_sign(&numeral);
  if (numeral.count == 0) return UNDEFINED;
  for (size_t i = 0; i < numeral.count; i++) {
    if (digit_value(numeral.chars[i]) >= base) return UNDEFINED;
  }
  Radix radix = describe_radix(base);
  Value magnitude = base == 10 ? read_chunks(numeral.chars, numeral.count, &radix)
                               : read_bit_groups(numeral.chars, numeral.count, __builtin_ctz(base));
  KEEP_ALIVE(start);
  return negative ? bigint_negate(magnitude) : magnitude;
}
