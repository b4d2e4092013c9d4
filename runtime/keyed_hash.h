// Hashes for keys that may come from outside. They depend on a secret that each run draws anew, so a sender cannot
// choose keys that collide. No order that a program can see depends on them.
#pragma once
#include "value.h"

extern uint64_t hash_secret[2];
void hash_initialize(void);

// Both halves of the product, so that every bit of the result depends on every bit of the factors.
INLINE uint64_t folded_product(uint64_t left, uint64_t right) {
  unsigned __int128 product = (unsigned __int128)left * right;
  return (uint64_t)product ^ (uint64_t)(product >> 64);
}

// A state starts as `hash_secret[0]`, and takes in two words at a time.
INLINE uint64_t hash_absorb(uint64_t state, uint64_t first, uint64_t second) {
  return folded_product(state ^ first, hash_secret[1] ^ second);
}

INLINE uint32_t hash_finish(uint64_t state) { return state * 0x9e3779b97f4a7c15 >> 32; }

INLINE uint32_t hash_word(uint64_t word) { return hash_finish(hash_absorb(hash_secret[0], word, 0)); }
