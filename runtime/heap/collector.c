// The collector's policy and roots: when to collect, and what is alive to begin with.
#include "heap/space.h"
#include "heap/trace.h"

#define NURSERY_BLOCKS 64
#define MIN_FULL_THRESHOLD ((size_t)32 << 20)

Bump gc_nursery;

static const uintptr_t *stack_top;
static size_t full_threshold = MIN_FULL_THRESHOLD;
static size_t fixed_bytes_since_minor;
static WordList static_objects, remembered_outside;
extern Value __start_ingot_roots[], __stop_ingot_roots[];

void gc_initialize(void *top) {
  stack_top = top;
  space_initialize();
}

void gc_add_static_object(Value object) { list_push(&static_objects, object); }

void gc_remember_outside(Value *slot) {
  if (gc_is_young(*slot)) list_push(&remembered_outside, (uintptr_t)slot);
}

void gc_visit_remembered_outside(Visitor *visit) {
  for (size_t i = 0; i < remembered_outside.count; i++) visit((Value *)remembered_outside.items[i]);
  remembered_outside.count = 0;
}

void gc_visit_roots(Visitor *visit) {
  for (Value *root = __start_ingot_roots; root < __stop_ingot_roots; root++) visit(root);
  for (size_t i = 0; i < static_objects.count; i++) visit(&static_objects.items[i]);
  for (size_t i = 0; i < static_objects.count; i++) trace_cell(static_objects.items[i], visit);
}

__attribute__((noinline, no_sanitize_address)) static void scan_callers(void (*visit_word)(uintptr_t word)) {
  for (const uintptr_t *at = __builtin_frame_address(0); at < stack_top; at++) {
    if (in_heap(*at)) visit_word(*at);
  }
}

__attribute__((noinline)) void gc_scan_stack(void (*visit_word)(uintptr_t word)) {
  __builtin_unwind_init(); // saves the callee-saved registers in this frame
  scan_callers(visit_word);
  __asm__ volatile("" : : : "memory");
}

static void close_nursery_block(void) {
  if (!gc_nursery.limit) return;
  size_t index = young_blocks.items[young_blocks.count - 1];
  gc_blocks[index].span = gc_nursery.top - block_start(index);
  gc_nursery = (Bump){0};
}

void gc_collect(bool full) {
  close_nursery_block();
  gc_collect_minor();
  fixed_bytes_since_minor = 0;
  if (!full && gc_old_bytes < full_threshold) return;
  gc_collect_major();
  full_threshold = gc_old_bytes * 2 > MIN_FULL_THRESHOLD ? gc_old_bytes * 2 : MIN_FULL_THRESHOLD;
}

void *gc_allocate_slow(size_t bytes) {
  close_nursery_block();
  if (young_blocks.count >= NURSERY_BLOCKS) gc_collect(false);
  size_t index = space_take_blocks(1, BLOCK_YOUNG);
  gc_young_blocks[index] = 1;
  list_push(&young_blocks, index);
  gc_nursery = (Bump){block_start(index) + bytes, block_start(index) + BLOCK_BYTES};
  return block_start(index);
}

void *gc_allocate_fixed(size_t bytes) {
  if (fixed_bytes_since_minor > NURSERY_BLOCKS * BLOCK_BYTES) gc_collect(false);
  fixed_bytes_since_minor += bytes;
  void *cell = bytes > MAX_SMALL_BYTES ? space_allocate_large(bytes) : space_allocate_old(bytes);
  gc_barrier_range(cell, bytes / sizeof(Value));
  return cell;
}

void *gc_allocate(size_t bytes) {
  return bytes <= MAX_SMALL_BYTES ? gc_allocate_small(bytes) : gc_allocate_fixed(bytes);
}
