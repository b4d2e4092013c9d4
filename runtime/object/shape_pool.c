// A header has 32 bits for a shape's offset from the image, so chunks are mapped within 4 GB of its start. They are
// taken from the far end, away from where malloc grows.
#include "object/shape_pool.h"

ShapePool shape_pool;

bool shape_pool_grow(void) {
  uintptr_t reach = (IMAGE_BASE + UINT32_MAX) & -SHAPE_CHUNK_BYTES;
  const WordList *chunks = &shape_pool.chunks;
  uintptr_t above = chunks->count ? chunks->items[chunks->count - 1] : reach;
  for (uintptr_t chunk = above - SHAPE_CHUNK_BYTES; chunk > (uintptr_t)&shape_pool; chunk -= SHAPE_CHUNK_BYTES) {
    if (!system_map((void *)chunk, SHAPE_CHUNK_BYTES)) continue;
    list_push(&shape_pool.chunks, chunk);
    return true;
  }
  return false;
}

Shape *shape_pool_take(void) {
  if (!shape_pool_reserve(1)) system_out_of_memory();
  shape_pool.alive++;
  Shape *shape = shape_pool.free;
  if (!shape) return pooled_shape(shape_pool.used++);
  shape_pool.free = shape->next_in_table;
  return shape;
}
