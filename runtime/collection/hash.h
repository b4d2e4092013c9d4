// Hashing the keys of collections.
#pragma once
#include "ingot.h"

// Spreads the entropy of any part of a word over the low bits.
INLINE uint32_t scramble(uint64_t word) { return (word ^ word >> 32) * 0x9e3779b97f4a7c15 >> 32; }

// Objects move, so their identity hash is a number in the top 24 bits of the header. 0 means none yet.
#define IDENTITY_SHIFT 40

INLINE uint32_t identity_of(Value object_or_symbol) {
  return kind_of(object_or_symbol) == KIND_SYMBOL ? ((Symbol *)object_or_symbol)->hash
                                                  : header_of(object_or_symbol)->word >> IDENTITY_SHIFT;
}

// Gives an object its identity hash, unless it has one. Does nothing to any other value.
void assign_identity(Value key);
