// A minor collection empties the nursery. Whichever way it does so, no young cell and no dirty card is left.
//
// A cell that the stack points at stays where it is, and its block becomes old around it.
#include "heap/collector.h"
#include <string.h>

// Marks a young cell that stays where it is. False if it already was.
INLINE bool keep(Value cell) {
  if (is_marked(cell)) return false;
  set_bit(MARK_BITS, cell);
  size_t bytes = cell_size(cell);
  if (unlikely(bytes > BLOCK_BYTES)) return true;
  use_lines(cell, bytes);
  gc_cycle.live_bytes += bytes;
  return true;
}

static void pin(uintptr_t word) {
  Value cell = gc_is_young(word) ? find_cell(word) : 0;
  if (!cell) return;
  uint8_t *fate = &gc_young_blocks[block_index(cell)];
  if (*fate == YOUNG_MOVES) *fate = YOUNG_HAS_PINS;
  if (keep(cell)) list_push(&gc_unscanned, cell);
}

INLINE bool reach(Value *slot) {
  Value cell = *slot;
  if (!gc_is_young(cell)) return false;
  YoungFate fate = gc_young_blocks[block_index(cell)];
  if (fate == YOUNG_STAYS) return keep(cell);
  if (unlikely(fate == YOUNG_HAS_PINS) && is_marked(cell)) return false;
  if (kind_of(cell) == KIND_FORWARDED) {
    *slot = forwarding_address(cell);
    return false;
  }
  *slot = move_cell(cell);
  return true;
}

static __attribute__((noinline)) void forward(Value *slot) {
  if (reach(slot)) list_push(&gc_unscanned, *slot);
}

INLINE void forward_if_young(Value *slot) {
  if (gc_is_young(*slot)) forward(slot);
}

// The pairs of weak tables whose keys are young, and have not been seen to survive.
static WordList undecided_pairs;

// Those that overlap [from, to). A pair that lies on two cards may come twice.
static __attribute__((noinline)) void scan_pairs(Value storage, uintptr_t from, uintptr_t to) {
  Value *items = as_storage(storage)->items, *end = (Value *)smaller(to, storage + cell_size(storage));
  size_t first = (Value *)larger(from, (uintptr_t)items) - items;
  for (Value *pair = items + first / 2 * 2; pair < end; pair += 2) {
    if (gc_is_young(pair[0])) list_push(&undecided_pairs, (uintptr_t)pair);
    else forward_if_young(&pair[1]);
  }
}

INLINE void scan(Value cell) {
  if (kind_of(cell) == KIND_OBJECT) scan_alike(cell, reach, NULL);
  else if (unlikely(kind_of(cell) == KIND_EPHEMERONS)) scan_pairs(cell, cell, UINTPTR_MAX);
  else scan_cell(cell, forward_if_young);
}

static void drain(void) { drain_unscanned(scan, forward_if_young); }

// Cards lead into the nursery in no order, so a slot waits here while its cell is fetched.
static Value *waiting_slots[FETCH_AHEAD];
static size_t next_waiting;

static void replace_waiting_slot(Value *slot) {
  Value **place = &waiting_slots[next_waiting++ % FETCH_AHEAD], *oldest = *place;
  *place = slot;
  if (!oldest) return;
  forward_if_young(oldest);
  if (gc_is_marking) list_push(&gc_linked, *oldest);
  drain();
}

// What a cell refers to was mostly allocated just before it.
INLINE void forward_soon(Value *slot) {
  if (!gc_is_young(*slot)) return;
  for (int line = -3; line <= 1; line++) __builtin_prefetch((char *)*slot + line * CACHE_LINE_BYTES);
  replace_waiting_slot(slot);
}

static void note_rewritten(uintptr_t from, uintptr_t to) {
  list_push(&gc_rewritten, from);
  list_push(&gc_rewritten, to);
}

// A slot can wait unless it is weak, or has a pointer that moves with it.
static void scan_cell_within(Value cell, uintptr_t from, uintptr_t to) {
  if (kind_of(cell) == KIND_VALUES) {
    Value *items = as_storage(cell)->items, *end = (Value *)smaller(to, cell + cell_size(cell));
    for (Value *slot = (Value *)larger(from, (uintptr_t)items); slot < end; slot++) forward_soon(slot);
  } else if (kind_of(cell) == KIND_OBJECT) {
    trace_cell(cell, forward_soon);
  } else if (kind_of(cell) == KIND_EPHEMERONS) {
    scan_pairs(cell, from, to);
  } else if (holds_values(kind_of(cell))) {
    scan_values_within(cell, from, to, forward_if_young);
  } else {
    list_push(&gc_unscanned, cell);
    if (gc_is_marking) note_rewritten(cell, cell + sizeof(Value));
  }
}

// Bit i is set if byte i of eight has the given bit. The product moves each byte's lowest bit into the top byte.
INLINE uint64_t gather_bytes_with(const uint8_t *bytes, uint8_t bit) {
  return (*(const uint64_t *)bytes / bit & 0x0101010101010101) * 0x0102040810204080 >> 56;
}

// Each run of a block's cards that have the bit.
INLINE void visit_card_runs(size_t index, uint8_t bit, void (*visit)(uintptr_t from, uintptr_t to)) {
  const uint8_t *cards = CARD_TABLE + index * LINES_PER_BLOCK;
  for (size_t group = 0; group < LINES_PER_BLOCK; group += 64) {
    uint64_t runs = 0;
    for (int i = 0; i < 64; i += 8) runs |= gather_bytes_with(cards + group + i, bit) << i;
    while (runs) {
      uint64_t after = runs + (runs & -runs);
      size_t first = __builtin_ctzll(runs), end = after ? __builtin_ctzll(after) : 64;
      visit(block_start(index) + (group + first) * LINE_BYTES, block_start(index) + (group + end) * LINE_BYTES);
      runs &= after;
    }
  }
}

static void fetch_cards(uintptr_t from, uintptr_t to) {
  to = smaller(to, from + 2 * LINE_BYTES);
  for (; from < to; from += CACHE_LINE_BYTES) __builtin_prefetch((void *)from);
}

static void scan_cards(uintptr_t from, uintptr_t to) {
  gc_cycle.root_bytes += to - from;
  visit_cells_within(from, to, scan_cell_within);
}

static void read_cards(size_t index, bool forwards) {
  if (gc_is_marking) visit_card_runs(index, forwards ? CARD_GAINED_OLD : CARD_DIRTY, note_rewritten);
  if (!forwards) return;
  visit_card_runs(index, CARD_DIRTY, fetch_cards);
  visit_card_runs(index, CARD_DIRTY, scan_cards);
  drain();
}

static void clean_dirty_blocks(bool forwards) {
  const uint8_t *end = gc_dirty_blocks + gc_block_limit;
  for (const uint8_t *at = gc_dirty_blocks + gc_first_block; (at = memchr(at, 1, end - at));) {
    if (forwards || gc_is_marking) read_cards(at - gc_dirty_blocks, forwards);
    blocks_clean_cards(at - gc_dirty_blocks);
  }
}

static void free_large(size_t index) {
  gc_cycle.freed_bytes += gc_blocks[index].span * BLOCK_BYTES;
  blocks_free(index, gc_blocks[index].span);
}

static void reprieve(uintptr_t word) {
  Value cell = block_of(word)->state >= BLOCK_LARGE ? find_cell(word) : 0;
  if (cell) block_of(cell)->retired = false;
}

// Those that the stack points into are tried again next time.
static void free_retired(void) {
  WordList *retired = &gc_young.retired;
  for (size_t i = 0; i < retired->count; i++) gc_blocks[retired->items[i]].retired = true;
  scan_stack(reprieve);
  size_t left = 0;
  for (size_t i = 0; i < retired->count; i++) {
    size_t index = retired->items[i];
    if (gc_blocks[index].retired) free_large(index);
    else if (!gc_young_blocks[index]) retired->items[left++] = index;
  }
  retired->count = left;
}

static void settle_large_cell(size_t index, MinorMethod method) {
  if (method != MINOR_PROMOTE) {
    if (!is_marked(block_start(index))) return free_large(index);
    MARK_BITS[index * BITMAP_WORDS] = 0;
  }
  memset(gc_young_blocks + index, 0, gc_blocks[index].span);
  gc_cycle.large_bytes += gc_blocks[index].span * BLOCK_BYTES;
}

static void settle_nursery_block(size_t index, MinorMethod method) {
  gc_cycle.examined_bytes += gc_blocks[index].span;
  if (method == MINOR_PROMOTE) {
    gc_cycle.live_bytes += gc_blocks[index].span;
  } else {
    if (gc_young_blocks[index] == YOUNG_MOVES || !memchr(LINE_TABLE + index * LINES_PER_BLOCK, 1, LINES_PER_BLOCK))
      return blocks_free(index, 1);
    keep_marked_cells(index);
    old_offer_block(index);
  }
  gc_blocks[index].state = BLOCK_OLD;
  gc_young_blocks[index] = 0;
}

// Keeps the values of the keys that have survived so far. False if there was none.
static bool keep_reached_pairs(void) {
  size_t count = undecided_pairs.count;
  undecided_pairs.count = 0;
  for (size_t i = 0; i < count; i++) {
    Value *pair = (Value *)undecided_pairs.items[i];
    if (!gc_is_young(pair[0]) || update_if_reached(&pair[0])) forward_if_young(&pair[1]);
    else undecided_pairs.items[undecided_pairs.count++] = (uintptr_t)pair;
  }
  bool kept_some = undecided_pairs.count < count;
  drain();
  return kept_some;
}

#define MAX_WEAK_ROUNDS 4

// A value may lead to further keys. A long chain of those would take a round for each link, so after a few rounds
// all that are left survive, until a full collection.
static void settle_weak_pairs(void) {
  bool is_settled = false;
  for (int round = 0; round < MAX_WEAK_ROUNDS && !is_settled; round++) is_settled = !keep_reached_pairs();
  while (undecided_pairs.count > 0) {
    Value *pair = (Value *)undecided_pairs.items[--undecided_pairs.count];
    if (is_settled) {
      pair[0] = pair[1] = HOLE;
      continue;
    }
    forward_if_young(&pair[0]);
    forward_if_young(&pair[1]);
    drain();
  }
}

static void trace_survivors(void) {
  scan_stack(pin);
  visit_recent_pins(pin);
  visit_roots(forward_if_young);
  for (size_t i = 0; i < remembered_outside.count; i++) forward_if_young((Value *)remembered_outside.items[i]);
  clean_dirty_blocks(true);
  for (int i = 0; i < FETCH_AHEAD; i++) replace_waiting_slot(NULL);
  drain();
  settle_weak_pairs();
}

void collect_minor(MinorMethod method) {
  WordList *young = &gc_young.blocks;
  if (gc_young.retired.count > 0) free_retired();
  // A young cell that was retired is gone, and its blocks may be taken for survivors.
  size_t count = 0;
  for (size_t i = 0; i < young->count; i++) {
    size_t index = young->items[i];
    if (!gc_young_blocks[index]) continue;
    if (method == MINOR_MARK) gc_young_blocks[index] = YOUNG_STAYS;
    young->items[count++] = index;
  }

  if (method == MINOR_PROMOTE) clean_dirty_blocks(false);
  else trace_survivors();

  // Backwards, so that the lowest block is the last to be offered, and the first to be filled.
  while (count-- > 0) {
    size_t index = young->items[count];
    if (gc_blocks[index].state == BLOCK_LARGE) settle_large_cell(index, method);
    else settle_nursery_block(index, method);
  }
  young->count = remembered_outside.count = 0;
  gc_young.small_bytes = gc_young.large_bytes = gc_young.fixed_bytes = 0;
  *(method == MINOR_COPY ? &gc_cycle.pinned_bytes : &gc_cycle.promoted_in_place_bytes) = gc_cycle.live_bytes;
  gc_cycle.live_bytes += gc_cycle.copied_bytes;
  gc_cycle.freed_bytes += gc_cycle.examined_bytes - gc_cycle.live_bytes;
}
