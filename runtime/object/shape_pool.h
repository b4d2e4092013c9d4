// Memory for the shapes that are made at run time. Private to shape.c.
#pragma once
#include "heap/space.h"

#define SHAPE_CHUNK_BYTES ((size_t)1 << 20)
#define SHAPES_PER_CHUNK (SHAPE_CHUNK_BYTES / sizeof(Shape))

typedef struct ShapePool {
  WordList chunks;
  size_t used;  // shapes that have ever been taken; they fill the chunks in order
  size_t alive; // or not yet found dead
  Shape *free;  // listed by `next_in_table`
} ShapePool;
extern ShapePool shape_pool;

INLINE Shape *pooled_shape(size_t index) {
  return (Shape *)shape_pool.chunks.items[index / SHAPES_PER_CHUNK] + index % SHAPES_PER_CHUNK;
}

bool shape_pool_grow(void);
// Whether `count` shapes, at most a chunk of them, can be taken.
INLINE bool shape_pool_reserve(size_t count) {
  return likely(shape_pool.alive + count <= shape_pool.chunks.count * SHAPES_PER_CHUNK) || shape_pool_grow();
}

Shape *shape_pool_take(void);
