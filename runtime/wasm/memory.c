// Linear memories. Each reserves all that a 32-bit address and a 32-bit offset can reach, so code checks no bounds, and
// a memory grows in place. A page in front of it ends with its length.
#include "system/guarded.h"
#include "wasm/wasm.h"
#include <string.h>

#define PAGE_BYTES ((size_t)64 << 10)
#define RESERVED_BYTES (((size_t)8 << 30) + 2 * PAGE_BYTES)
// Address space runs out too, so even an empty memory counts for this much towards a collection.
#define MIN_COUNTED_BYTES ((size_t)1 << 20)

INLINE uint64_t *length_of(const char *base) { return (uint64_t *)base - 1; }

static void trap_out_of_bounds(void) { wasm_trap(TRAP_MEMORY_BOUNDS); }

static void release_memory(void *base, UNUSED void *context) {
  guarded_release((char *)base - PAGE_BYTES, RESERVED_BYTES);
}

Value rt_new_wasm_memory(void) {
  char *start = guarded_reserve(RESERVED_BYTES, trap_out_of_bounds);
  if (!start) {
    gc_collect(true);
    start = guarded_reserve(RESERVED_BYTES, trap_out_of_bounds);
  }
  if (!start) return UNDEFINED;
  Value owner = buffer_wrap_external(start + PAGE_BYTES, MIN_COUNTED_BYTES, release_memory, NULL);
  return guarded_open(start, PAGE_BYTES) ? owner : UNDEFINED;
}

bool rt_grow_wasm_memory(Value owner, int64_t bytes) {
  char *base = external_bytes(owner);
  if (!guarded_open(base + *length_of(base), bytes)) return false;
  *length_of(base) += bytes;
  gc_note_foreign_bytes(bytes);
  return true;
}

Value rt_view_wasm_memory(Value owner) {
  return buffer_wrap_storage(BUILTIN(ArrayBufferPrototype), as_buffer(owner)->bytes, *length_of(external_bytes(owner)),
                             -1);
}

void wasm_copy_memory(char *target, const char *source, uint64_t to, uint64_t from, uint64_t count) {
  if (to + count > *length_of(target) || from + count > *length_of(source)) trap_out_of_bounds();
  memmove(target + to, source + from, count);
}

void wasm_fill_memory(char *base, uint64_t start, int byte, uint64_t count) {
  if (start + count > *length_of(base)) trap_out_of_bounds();
  memset(base + start, byte, count);
}
