// Memory that cells keep alive, and that the heap does not see, has to ask for collections of its own.
#include "heap/blocks.h"

#define MIN_UNCOLLECTED_BYTES (64 * MB)

void gc_note_foreign_bytes(size_t count) {
  static size_t since_collection;
  since_collection += count;
  if (since_collection < larger(MIN_UNCOLLECTED_BYTES, gc_heap_bytes)) return;
  since_collection = 0;
  gc_collect(true);
}
