// Inline caches for the places that objects of many shapes reach. Such a place has WAY_COUNT caches, and a
// shape's address picks one, so a hit costs the same however many shapes there are.
#pragma once
#include "inline_ops.h"

#define WAY_COUNT 16
#define ACCESS_ADD 7

// Shapes that are made one after another get different ways.
INLINE Cache *way_for(Value object, Cache *ways) { return ways + (header_of(object)->shape >> 4) % WAY_COUNT; }

// These give the hole where the read would run code or throw.
Value rt_load_by_way(Value object, Value key, Cache *ways);

INLINE Value quick_read(Value object, Cache *ways) {
  if (unlikely(!is_cell(object))) return HOLE;
  const Cache *way = way_for(object, ways);
  uint32_t shape = header_of(object)->shape;
  if (likely(shape == way->inline_shape)) return PRESENT(as_object(object)->fields[way->first.index]);
  return likely(shape == way->first.shape && way->first.access == ACCESS_CONSTANT) ? PRESENT(way->first.value) : HOLE;
}

#define READ_VARIED(object, ways, otherwise)                                                                           \
  ({                                                                                                                   \
    Value quick_ = quick_read(object, ways);                                                                           \
    likely(quick_ != HOLE) ? quick_ : otherwise;                                                                       \
  })
#define WAY_OF(object, ways) (is_cell(object) ? way_for(object, ways) : ways)
#define LOAD_VARIED(object, key, ways) READ_VARIED(object, ways, rt_load_by_way(object, key, ways))
#define GET_VARIED(object, key, ways, mark)                                                                            \
  READ_VARIED(object, ways, OTHERWISE(rt_get(object, key, WAY_OF(object, ways)), mark))

// Assigns a boxed field, or adds one that the object has room for.
INLINE bool quick_write(Value object, Value value, Cache *ways) {
  if (unlikely(!is_cell(object))) return false;
  const Cache *way = way_for(object, ways);
  uint32_t shape = header_of(object)->shape;
  unsigned index = way->first.index;
  if (shape != way->inline_shape) {
    if (unlikely(shape != way->first.shape || way->first.access != ACCESS_ADD || index-- == 0)) return false;
    header_of(object)->shape = (uint32_t)way->first.value;
  }
  gc_store(&as_object(object)->fields[index], value);
  return true;
}

#define SET_VARIED(generic, object, key, value, ways, mark)                                                            \
  if (unlikely(!quick_write(object, value, ways))) {                                                                   \
    generic(object, key, value, WAY_OF(object, ways));                                                                 \
    mark                                                                                                               \
  }

// 1 or 0; or -1 where only code can tell, or the test would throw.
int rt_has_quietly(Value object, Value name);
