// What is alive to begin with, and the barriers that are not inline.
#include "heap/collector.h"
#include "keyed_hash.h"
#include <string.h>

WordList static_objects, remembered_outside, gc_unscanned;
CodeSpace code_space;

static const uintptr_t *stack_top;
extern Value __start_ingot_roots[], __stop_ingot_roots[];

void gc_initialize(void *top) {
  stack_top = top;
  settings_read();
  blocks_initialize();
  hash_initialize();
}

void gc_add_static_object(Value object) { list_push(&static_objects, object); }

void gc_remember_outside(Value *slot) {
  if (gc_is_young(*slot)) list_push(&remembered_outside, (uintptr_t)slot);
}

// The barrier as generated code has it: whole, and the part that follows its own tests.
const uintptr_t gc_base_block = HEAP_BASE >> BLOCK_SHIFT;
void rt_store(Value *slot, Value value) { gc_store(slot, value); }
void rt_remember(const Value *slot, Value value) { gc_barrier(slot, value); }

void gc_barrier_range(const Value *slots, size_t count) {
  uintptr_t first = (uintptr_t)slots, last = (uintptr_t)(slots + count - 1);
  if (count == 0 || !in_heap(first) || gc_is_young(first)) return;
  memset(CARD_TABLE + line_index(first), CARD_DIRTY | CARD_GAINED_OLD, line_index(last) - line_index(first) + 1);
  for (size_t index = block_index(first); index <= block_index(last); index++) gc_dirty_blocks[index] = 1;
}

void visit_roots(Visitor *visit) {
  for (Value *root = __start_ingot_roots; root < __stop_ingot_roots; root++) visit(root);
  for (size_t i = 0; i < static_objects.count; i++) trace_cell(static_objects.items[i], visit);
  if (code_space.bytes) code_space.visit_roots(visit);
  gc_cycle.root_bytes += (__stop_ingot_roots - __start_ingot_roots + static_objects.count) * sizeof(Value);
}

__attribute__((noinline, no_sanitize_address)) static void scan_callers(uintptr_t low, uintptr_t high,
                                                                        void (*visit_word)(uintptr_t word)) {
  const uintptr_t *bottom = __builtin_frame_address(0);
  for (const uintptr_t *at = bottom; at < stack_top; at++) {
    if (*at - low <= high - low) visit_word(*at);
  }
  gc_cycle.root_bytes += (stack_top - bottom) * sizeof(Value);
}

__attribute__((noinline)) void scan_stack_between(uintptr_t low, uintptr_t high, void (*visit_word)(uintptr_t word)) {
  __builtin_unwind_init(); // saves the callee-saved registers in this frame
  scan_callers(low, high, visit_word);
  __asm__ volatile("" : : : "memory");
}

void scan_stack(void (*visit_word)(uintptr_t word)) {
  scan_stack_between(HEAP_BASE, HEAP_BASE + HEAP_RESERVED - 1, visit_word);
}
