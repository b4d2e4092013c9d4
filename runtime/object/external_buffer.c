// Array buffers whose bytes lie outside the heap. They never move, so other threads and foreign code may hold them.
//
// Such a buffer's `bytes` is a small fixed storage that holds only the address. Its views refer to that storage, as
// they do to any other, so the memory is released by the first full collection that finds the storage dead.
#include "heap/collector.h"
#include "object/typed_array.h"
#include <stdlib.h>
#include <string.h>

// Less than this is not worth a full collection.
#define MIN_UNCOLLECTED_BYTES (32 * MB)
// Less than this is cheaper to copy than to keep track of.
#define MIN_ADOPTED_BYTES BLOCK_BYTES

typedef struct External {
  Value storage;
  uintptr_t start;
  size_t size;
  void (*release)(void *bytes, void *context);
  void *context;
} External;

static External *externals;
static size_t count, capacity, bytes_since_collection;
size_t buffer_external_bytes;

Value buffer_wrap_external(void *bytes, size_t size, void (*release)(void *bytes, void *context), void *context) {
  // The heap does not see this memory, so it has to ask for collections of its own.
  if (bytes_since_collection > larger(MIN_UNCOLLECTED_BYTES, (gc_heap_bytes + buffer_external_bytes) / 2))
    gc_collect(true);
  Storage *storage = gc_allocate_fixed(sizeof(Storage) + sizeof(Value));
  storage->header.word = STORAGE_HEADER(1, KIND_BYTES);
  storage->header.flags = BYTES_ARE_EXTERNAL;
  storage->items[0] = (Value)bytes;
  if (count == capacity) externals = system_reallocate(externals, (capacity = 2 * capacity + 16) * sizeof *externals);
  externals[count++] = (External){(Value)storage, (uintptr_t)bytes, size, release, context};
  buffer_external_bytes += size;
  bytes_since_collection += size;
  return buffer_wrap_storage(BUILTIN(ArrayBufferPrototype), (Value)storage, (int64_t)size, -1);
}

static void release_to_malloc(void *bytes, UNUSED void *context) { free(bytes); }

Value buffer_adopt(void *bytes, size_t size) {
  if (size >= MIN_ADOPTED_BYTES) return buffer_wrap_external(bytes, size, release_to_malloc, NULL);
  Value buffer = rt_new_array_buffer(BUILTIN(ArrayBufferPrototype), (int64_t)size, -1);
  memcpy(as_storage(as_buffer(buffer)->bytes)->items, bytes, size);
  free(bytes);
  return buffer;
}

static WordList stack_words;

static void note_stack_word(uintptr_t word) { list_push(&stack_words, word); }

static bool is_on_stack(const External *external) {
  for (size_t i = 0; i < stack_words.count; i++) {
    if (stack_words.items[i] - external->start <= external->size) return true;
  }
  return false;
}

// Optimized code may hold only the address of the bytes. Memory that it points into waits for a later collection.
void rt_sweep_external_buffers(void) {
  uintptr_t low = UINTPTR_MAX, high = 0;
  for (External *each = externals; each < externals + count; each++) {
    if (each->storage && gc_survived(each->storage)) continue;
    each->storage = 0;
    low = smaller(low, each->start);
    high = larger(high, each->start + each->size);
  }
  bytes_since_collection = stack_words.count = 0;
  if (low > high) return;
  scan_stack_between(low, high, note_stack_word);
  size_t kept = 0;
  for (External *each = externals; each < externals + count; each++) {
    if (each->storage || is_on_stack(each)) {
      externals[kept++] = *each;
      continue;
    }
    buffer_external_bytes -= each->size;
    each->release((void *)each->start, each->context);
  }
  count = kept;
}
