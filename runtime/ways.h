// Inline caches for the places that objects of many shapes reach. Such a place has WAY_COUNT caches, and a
// shape's address picks one, so a hit costs the same however many shapes there are.
#pragma once
#include "inline_ops.h"

#define WAY_COUNT 16
#define ACCESS_ADD 7
_Static_assert(sizeof(Cache) % 16 == 0, "way_for divides by 16");

// Shapes that are made one after another get different ways.
INLINE Cache *way_for(uint32_t shape, Cache *ways) {
  // This is `ways + shape / 16 % WAY_COUNT`, in a form that takes one instruction.
  size_t sixteens = shape & (WAY_COUNT - 1) * 16;
  return (Cache *)((char *)ways + sixteens * (sizeof(Cache) / 16));
}
#define WAY_OF(object, ways) way_for(cached_shape_of(object), ways)

// These give the hole where the read would run code or throw.
Value rt_load_by_way(Value object, Value key, Cache *ways);

INLINE Value quick_read(Value object, uint32_t shape, Value key, Cache *ways) {
  if (reads_length(object, key)) return length_in(object);
  const Cache *way = way_for(shape, ways);
  if (IS_INLINE_HIT(shape, way)) return KNOWN_FIELD(object, way);
  return IS_CONSTANT_HIT(shape, way) ? KNOWN_CONSTANT(object, way) : HOLE;
}

#define READ_VARIED(object, id, key, ways, otherwise)                                                                  \
  ({                                                                                                                   \
    Value quick_ = quick_read(object, id, key, ways);                                                                  \
    likely(quick_ != HOLE) ? quick_ : otherwise;                                                                       \
  })
#define LOAD_VARIED(object, id, key, ways) READ_VARIED(object, id, key, ways, rt_load_by_way(object, key, ways))
#define GET_VARIED(object, key, ways, mark)                                                                            \
  READ_VARIED(object, cached_shape_of(object), key, ways, OTHERWISE(rt_get(object, key, WAY_OF(object, ways)), mark))

// Assigns a boxed field, or adds one that the object has room for.
INLINE bool quick_write(Value object, Value value, Cache *ways) {
  if (unlikely(!is_cell(object))) return false;
  uint32_t shape = header_of(object)->shape;
  const Cache *way = way_for(shape, ways);
  unsigned index = way->first.index;
  if (shape != way->inline_shape) {
    if (unlikely(shape != way->first.shape || way->first.access != ACCESS_ADD || index-- == 0)) return false;
    header_of(object)->shape = shape_id((const Shape *)way->first.value);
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
