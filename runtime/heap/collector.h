// What the parts of the collector know of one another. docs/memory.md describes the whole.
#pragma once
#include "code/loaded.h"
#include "heap/blocks.h"
#include "heap/trace.h"

// settings.c
typedef struct Settings {
  bool trace; // each cycle is timed and reported
  bool prints_trace, protect, verify;
  size_t zeal;     // allocations between collections; 0 for the usual pace
  size_t max_heap; // 0 if INGOT_MAX_HEAP is not set
} Settings;
extern Settings gc_settings;

// What one collection did.
typedef struct Cycle {
  size_t examined_bytes; // minor: the nursery's cells; major: the heap
  size_t live_bytes;     // of those
  size_t root_bytes;     // of stack, roots and cards that were read
  size_t moved_objects, copied_bytes, promoted_in_place_bytes, pinned_bytes, large_bytes, freed_bytes;
  size_t wasted_bytes;   // major: what compacting the sparse blocks would free
  size_t reusable_bytes; // major: in the free lines of blocks that are in use
} Cycle;
extern Cycle gc_cycle;

// The numbers are those of perf_hooks.constants.
typedef enum { PAUSE_MINOR = 1, PAUSE_MAJOR = 4, PAUSE_SLICE = 8 } PauseKind;

void settings_read(void);
void report_cycle(PauseKind kind, const char *method, double survival, double pause_ms);

// history.c
void note_pause(PauseKind kind, double pause_ms);

// allocate.c
typedef struct Young {
  WordList blocks;                              // of the nursery, and the first of each young large cell
  WordList retired;                             // large cells, young or old
  size_t small_bytes, large_bytes, fixed_bytes; // taken since the last collection
} Young;
extern Young gc_young;

// Makes the block that is being filled walkable, and ends allocation in it.
void close_nursery_blocks(void);

// pacing.c
extern size_t gc_nursery_bytes;
// Collects first if taking a large cell of this size calls for it. False if it would pass the heap's limit, or the
// system's.
bool make_room_for_large(size_t bytes);
void collect_zealously(void);

// roots.c. `visit_word` gets each word of the stack and the registers that lies within the heap.
void scan_stack(void (*visit_word)(uintptr_t word));
void scan_stack_between(uintptr_t low, uintptr_t high, void (*visit_word)(uintptr_t word));
void visit_roots(Visitor *visit);
extern WordList static_objects, remembered_outside;

// minor.c
typedef enum {
  MINOR_COPY,    // survivors move to old space
  MINOR_MARK,    // survivors stay, and so do their blocks
  MINOR_PROMOTE, // every young block becomes old, unread
} MinorMethod;
void collect_minor(MinorMethod method);

// major.c. The nursery must be empty.
void collect_major(bool move_everything);
// Reads about so many bytes, starting to mark if need be. True if that ended the collection. No block may be sparse.
bool mark_slice(size_t bytes);
// For the next slice: the start and the end of each stretch of old memory to read again, and the survivors that old
// cells refer to.
extern WordList gc_rewritten, gc_linked;
// Points the slot at where its cell is now. False if the cell has not been reached.
bool update_if_reached(Value *slot);

// sweep.c
void sweep_heap(bool was_sliced);

// pins.c
void visit_recent_pins(void (*visit_word)(uintptr_t word));
void hold_pinned_blocks(void);
void sweep_pins(void);

// weak.c
extern size_t waiting_ephemerons;
void weak_defer(Value storage, Visitor *mark);
// Marks the values that were waiting for this cell as their key.
void weak_key_reached(Value cell, Visitor *mark);
void weak_clear_unreached(void);

// verify.c
void verify_heap(void);
void verify_marks(void);

// Cells that have been reached but not scanned. An odd item is the start of the rest of a long storage,
// and the item under it is the end; taking those in parts keeps the list short.
extern WordList gc_unscanned;
#define SCAN_CHUNK 256
#define MAX_FIELDS 64
// How many cells are fetched ahead of the one that is read, where they are seldom in the cache.
#define FETCH_AHEAD 16
#define CACHE_LINE_BYTES 64

// Every address in the heap has the one bit of HEAP_BASE. Booleans, holes and small integers do not. Nor does loaded
// code, so nothing is skipped once there is some.
INLINE bool chunk_may_refer(const Value *chunk) {
  Value bits = 0;
  for (int i = 0; i < SCAN_CHUNK; i++) bits |= chunk[i];
  return bits & HEAP_BASE || code_space.bytes;
}

INLINE void scan_values(Value *from, Value *to, Visitor *visit) {
  while (to - from > SCAN_CHUNK && !in_heap(*from) && !chunk_may_refer(from)) from += SCAN_CHUNK;
  if (to - from > SCAN_CHUNK) {
    list_push(&gc_unscanned, (uintptr_t)to);
    to = from + SCAN_CHUNK;
    list_push(&gc_unscanned, (uintptr_t)to + 1);
  }
  for (; from < to; from++) visit(from);
}

INLINE void scan_cell(Value cell, Visitor *visit) {
  Value *items = as_storage(cell)->items;
  if (!holds_values(kind_of(cell))) trace_cell(cell, visit);
  else scan_values(items, items + storage_capacity(cell), visit);
}

// The part of a storage of values that lies in [from, to).
INLINE void scan_values_within(Value storage, uintptr_t from, uintptr_t to, Visitor *visit) {
  from = larger(from, (uintptr_t)as_storage(storage)->items);
  scan_values((Value *)from, (Value *)smaller(to, storage + cell_size(storage)), visit);
}

// Each old cell that overlaps a run of cards of one block.
INLINE void visit_cells_within(uintptr_t from, uintptr_t to, void (*visit)(Value cell, uintptr_t from, uintptr_t to)) {
  Value cell = find_cell(from);
  if (cell) visit(cell, from, to);
  if (block_of(from)->state != BLOCK_OLD) return;
  for (cell = from; (cell = next_cell(cell + sizeof(Value), to));) visit(cell, from, to);
}

// Like a Visitor, but returns true where that would list the slot's cell for scanning.
typedef bool Reacher(Value *slot);
// Records a cell as alive, as it is scanned.
typedef void Counter(Value cell, size_t bytes);

// Scans a plain object, and then those of the same shape that are next on the list, as they mostly are. That
// keeps their layout and the end of the list in registers. `count` may be NULL.
INLINE void scan_alike(Value cell, Reacher *reach, Counter *count) {
  if (unlikely(gc_unscanned.count + MAX_FIELDS > gc_unscanned.capacity)) list_grow(&gc_unscanned);
  const Shape *shape = shape_of(cell);
  uint64_t boxed = boxed_fields(shape);
  size_t bytes = shape->words * sizeof(Value);
  uintptr_t *bottom = gc_unscanned.items, *top = bottom + gc_unscanned.count;
  const uintptr_t *crowded = bottom + gc_unscanned.capacity - MAX_FIELDS;
  for (;; top--) {
    if (count) count(cell, bytes);
    for (uint64_t left = boxed; left; left &= left - 1) {
      Value *slot = &as_object(cell)->fields[__builtin_ctzll(left)];
      if (reach(slot)) *top++ = *slot;
    }
    if (unlikely(top == bottom || top > crowded)) break;
    cell = top[-1];
    if (unlikely(cell & 1 || shape_of(cell) != shape || kind_of(cell) != KIND_OBJECT)) break;
  }
  gc_unscanned.count = top - bottom;
}

INLINE void drain_unscanned(void (*scan)(Value cell), Visitor *visit) {
  while (gc_unscanned.count > 0) {
    uintptr_t item = gc_unscanned.items[--gc_unscanned.count];
    if (unlikely(item & 1)) scan_values((Value *)(item - 1), (Value *)gc_unscanned.items[--gc_unscanned.count], visit);
    else scan(item);
  }
}

INLINE Value forwarding_address(Value cell) { return as_object(cell)->fields[0]; }

// Copies a cell to old space.
INLINE Value move_cell(Value cell) {
  typedef struct {
    Value words[2];
  } Pair;
  size_t bytes = cell_size(cell);
  Value copy = old_allocate(&movable_space, bytes);
  if (likely(bytes <= 2 * sizeof(Pair))) {
    *(Pair *)copy = *(Pair *)cell;
    ((Pair *)(copy + bytes))[-1] = ((Pair *)(cell + bytes))[-1];
  } else if (bytes <= 4 * sizeof(Pair)) {
    __builtin_memcpy((void *)copy, (void *)cell, 2 * sizeof(Pair));
    __builtin_memcpy((Pair *)(copy + bytes) - 2, (Pair *)(cell + bytes) - 2, 2 * sizeof(Pair));
  } else {
    __builtin_memcpy((void *)copy, (void *)cell, bytes);
  }
  if (kind_of(cell) == KIND_STRING && header_of(cell)->flags & TEXT_INLINE)
    as_string(copy)->chars = as_string(copy) + 1;
  // The rest of the header stays, and so do the words after the first field: an array still finds the
  // start of a storage that has moved.
  header_of(cell)->kind = KIND_FORWARDED;
  as_object(cell)->fields[0] = copy;
  gc_cycle.moved_objects++;
  gc_cycle.copied_bytes += bytes;
  return copy;
}
