// What the rest of the runtime, and generated code, know of the collector.
//
// The stack is scanned conservatively and the heap precisely: a word on the stack that points at or into
// a cell keeps it alive and in place. So C code registers no roots, but it must initialize every field of
// a cell before it allocates again, and report each store of a value into a cell that may be old.
#pragma once
#include "cell.h"

// The heap grows upwards from a fixed address, so testing a word against it needs no load.
#if defined(__aarch64__)
#define HEAP_BASE ((uintptr_t)1 << 37)
#else
#define HEAP_BASE ((uintptr_t)1 << 45)
#endif
#define HEAP_RESERVED ((uintptr_t)1 << 36)
#define BLOCK_SHIFT 15
#define BLOCK_COUNT (HEAP_RESERVED >> BLOCK_SHIFT)
#define MAX_SMALL_BYTES 8192

// Nonzero for the blocks of the nursery and of young large cells.
extern uint8_t gc_young_blocks[BLOCK_COUNT];

// A byte for each card of the heap, and one for each block that has a dirty card.
#define CARD_SHIFT 8
#define CARD_TABLE ((uint8_t *)(HEAP_BASE + HEAP_RESERVED))
extern uint8_t gc_dirty_blocks[BLOCK_COUNT];
// The bits of a card: something was stored there; and it may have been an old cell, which marking has yet to see.
enum { CARD_DIRTY = 1, CARD_GAINED_OLD = 2 };

typedef struct Bump {
  char *top, *limit;
} Bump;
extern Bump gc_nursery;

__attribute__((returns_nonnull)) void *gc_allocate_slow(size_t bytes);

// `bytes` is a multiple of 8, from 16 to MAX_SMALL_BYTES. The cell is young, so stores into it need no
// barrier until the next allocation.
INLINE void *gc_allocate_small(size_t bytes) {
  char *cell = gc_nursery.top;
  if (unlikely(cell + bytes > gc_nursery.limit)) return gc_allocate_slow(bytes);
  gc_nursery.top = cell + bytes;
  return cell;
}

// Any size. The cell is young too.
void *gc_allocate(size_t bytes);

// The same, filled with zeros. Pages that are fresh from the system are not touched.
void *gc_allocate_zeroed(size_t bytes);

// A cell that never moves. It is born old and dirty, so it needs no barrier until the next allocation either.
void *gc_allocate_fixed(size_t bytes);

// Whether a cell of this size can be allocated without running out of memory. May collect. A heap that has
// filled up to INGOT_MAX_HEAP ends the program instead, since a refusal could be caught.
bool gc_has_room(size_t bytes);

// Promises that no cell or root refers to the storage any more, as when an array has outgrown it. If it is
// large, it is freed as soon as the stack does not point into it either, without a full collection.
void gc_retire(Value storage);

INLINE bool gc_is_young(Value word) {
  uintptr_t block = (word >> BLOCK_SHIFT) - (HEAP_BASE >> BLOCK_SHIFT);
  return block < BLOCK_COUNT && gc_young_blocks[block];
}

// 1 between the slices of a full collection.
extern uint8_t gc_is_marking;

// Whether the collector must hear of a store of this word into an old cell.
INLINE bool gc_is_tracked(Value word) {
  uintptr_t block = (word >> BLOCK_SHIFT) - (HEAP_BASE >> BLOCK_SHIFT);
  return block < BLOCK_COUNT && (gc_young_blocks[block] | gc_is_marking);
}

// Invariant: an old cell that points at a young one does so from a dirty card. A minor collection reads
// no other old memory, so a missed card frees a live object. While marking, that goes for any new reference,
// so even a key, which is never young, is stored with the barrier.
INLINE void gc_barrier(const Value *slot, Value value) {
  uintptr_t offset = (uintptr_t)slot - HEAP_BASE, block = offset >> BLOCK_SHIFT;
  // A slot outside the heap belongs to a static object, which is a root.
  if (!gc_is_tracked(value) || unlikely(block >= BLOCK_COUNT) || gc_young_blocks[block]) return;
  gc_dirty_blocks[block] = 1;
  CARD_TABLE[offset >> CARD_SHIFT] |= gc_is_young(value) ? CARD_DIRTY : CARD_DIRTY | CARD_GAINED_OLD;
}

// Never allocates, collects or throws.
INLINE void gc_store(Value *slot, Value value) {
  *slot = value;
  gc_barrier(slot, value);
}

// The barrier for a bulk write.
void gc_barrier_range(const Value *slots, size_t count);

// For a slot outside the heap that a full collection finds by other means: a cache or a shape.
void gc_remember_outside(Value *slot);

// Keeps a KIND_BYTES storage at its address for as long as it lives.
void gc_pin(Value storage);

// Counts memory outside the heap that some cell now keeps alive. May collect.
void gc_note_foreign_bytes(size_t count);

// Makes a static object a root, before its first write.
void gc_add_static_object(Value object);

// A variable in this section is a root, and takes stores with no barrier. It must be a Value.
#define ROOT __attribute__((section("ingot_roots"), aligned(8)))

// Keeps a cell alive up to here, after the last use of a raw pointer that was derived from it.
#define KEEP_ALIVE(cell) __asm__ volatile("" : : "g"(cell))

// Set when a collection empties a KIND_WEAK_CELL storage.
extern bool gc_cleared_weak_cells;

void gc_initialize(void *stack_top);
void gc_collect(bool full);
