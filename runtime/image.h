// The executable's image: its code, its static cells and all shapes. It is under 4 GB, so an offset in it fits in 32
// bits. Unless the executable is position-independent, that offset is simply the address.
#pragma once
#include "value.h"

#ifdef __PIE__
extern const char __ehdr_start[] __attribute__((visibility("hidden")));
#define IMAGE_BASE ((uintptr_t)__ehdr_start)
#else
#define IMAGE_BASE ((uintptr_t)0)
#endif

#define IMAGE_OFFSET(address) ((uintptr_t)(address) - IMAGE_BASE)
INLINE void *in_image(uint32_t offset) { return (void *)(IMAGE_BASE + offset); }

// A 32-bit word that leads to a symbol counts from itself. It is 0 where it leads nowhere.
INLINE uint32_t linked_offset(const uint32_t *word) { return *word ? IMAGE_OFFSET(word) + *word : 0; }
