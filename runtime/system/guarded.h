// Memory that faults where it should not be touched, and memory that holds code.
#pragma once
#include "value.h"

// Address space of which nothing can be touched yet. A touch calls `on_fault`, which is the same for all, and must not
// return. NULL if the system refuses.
void *guarded_reserve(size_t bytes, void (*on_fault)(void));
// Whole pages. False if the system refuses.
bool guarded_open(void *address, size_t bytes);
void guarded_release(void *address, size_t bytes);

// Pages that can be run and never written, with a copy of the code whose first bytes are replaced by `header`.
void *code_map(const void *code, size_t bytes, const void *header, size_t header_bytes);
