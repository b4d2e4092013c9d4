// The hash of a string. It is the same whether the string is kept as Latin-1 or as UTF-16.
#include "keyed_hash.h"
#include "system/system.h"
#include "text/text.h"

#define UNITS_PER_STEP 8

uint64_t hash_secret[2];

void hash_initialize(void) { system_seed(hash_secret); }

static uint64_t absorb_latin1(uint64_t state, const uint8_t *chars, size_t length) {
  for (size_t at = 0; at < length; at += UNITS_PER_STEP)
    state = hash_absorb(state, load_chars(chars + at, length - at), 0);
  return state;
}

// The low bytes of a step's units make one word, and the high bytes the other.
static uint64_t absorb_utf16(uint64_t state, const uint16_t *units, size_t length) {
  for (size_t at = 0; at < length;) {
    uint64_t low = 0, high = 0;
    for (unsigned shift = 0; shift < 8 * UNITS_PER_STEP && at < length; shift += 8, at++) {
      low |= (uint64_t)(units[at] & 0xff) << shift;
      high |= (uint64_t)(units[at] >> 8) << shift;
    }
    state = hash_absorb(state, low, high);
  }
  return state;
}

uint32_t compute_string_hash(Value text) {
  flatten(text);
  String *string = as_string(text);
  uint64_t state = string_is_wide(text) ? absorb_utf16(hash_secret[0], string->chars, string->length)
                                        : absorb_latin1(hash_secret[0], string->chars, string->length);
  string->header.flags |= TEXT_HASHED;
  return string->hash = hash_finish(hash_absorb(state, string->length, 0));
}
