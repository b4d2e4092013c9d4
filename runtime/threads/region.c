// The shared region, and its allocator.
//
// Sizes are powers of two. That wastes only address space, since a page costs nothing until it is touched.
#include "threads/threads.h"
#include <string.h>

#define MIN_BLOCK_BYTES 32
// A block of this size or more is whole pages. All but the first of them go back to the system when it is freed.
#define PAGE_BYTES ((size_t)64 << 10)
#define MIN_DISCARDED_BYTES (4 * PAGE_BYTES)

Region *region;
Thread *this_thread;
int region_descriptor;

void region_require(void) {
  if (region) return;
  char *start;
  size_t bytes;
  region_descriptor = shared_region_map(-1, &start, &bytes);
  if (region_descriptor < 0 || bytes < PAGE_BYTES) rt_throw_error(ERROR_TYPE_RANGE, "Cannot map shared memory");
  region = (Region *)start;
  shared_lock_initialize(&region->lock);
  region->top = (char *)(region + 1);
  region->end = start + bytes;
  link_clear(&region->threads);
  link_clear(&region->broadcasters);
  link_clear(&region->waiters);
  region->last_thread_id = -1;
  this_thread = thread_create();
}

// A thread is killed only after it has been marked under the lock, so it never dies with a change half made.
void region_lock(void) {
  shared_lock_take(&region->lock);
  if (this_thread && this_thread->is_stopped) platform_vanish(1);
}

void region_unlock(void) { shared_lock_release(&region->lock); }

static unsigned class_of(size_t bytes) { return 64 - __builtin_clzll((bytes - 1) | (MIN_BLOCK_BYTES - 1)); }

void *region_allocate(size_t bytes) {
  unsigned class = class_of(bytes);
  if (class >= SIZE_CLASS_COUNT) return NULL;
  size_t size = (size_t)1 << class, alignment = size < PAGE_BYTES ? MIN_BLOCK_BYTES : PAGE_BYTES;
  void **block = region->free_blocks[class];
  if (block) {
    region->free_blocks[class] = *block;
    return memset(block, 0, size < MIN_DISCARDED_BYTES ? bytes : PAGE_BYTES);
  }
  char *start = (char *)(((uintptr_t)region->top + alignment - 1) & -alignment);
  if (start + size > region->end) return NULL;
  region->top = start + size;
  return start;
}

void *region_allocate_record(size_t bytes) {
  void *record = region_allocate(bytes);
  if (record) return record;
  region_unlock();
  system_out_of_memory();
}

void region_free(void *block, size_t bytes) {
  unsigned class = class_of(bytes);
  size_t size = (size_t)1 << class;
  if (size >= MIN_DISCARDED_BYTES) shared_region_discard((char *)block + PAGE_BYTES, size - PAGE_BYTES);
  *(void **)block = region->free_blocks[class];
  region->free_blocks[class] = block;
}
