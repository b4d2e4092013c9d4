// The inline caches of compiled code. All reads of one key share a table of caches, and so do all its writes. A shape's
// address picks the cache, or "way", so a hit costs the same however many shapes there are, and one miss teaches every
// place that names the key.
#pragma once
#include "ingot.h"

_Static_assert(sizeof(Cache) % 16 == 0, "way_of divides by 16");

INLINE uint32_t shape_id_of(Value value) { return likely(is_cell(value)) ? header_of(value)->shape : MARK_NO_SHAPE; }

// Shapes that are made one after another get different ways.
INLINE Cache *way_of(Value object, Cache *ways) { return ways + shape_id_of(object) / 16 % COUNT_WAYS; }

Value rt_get_by_way(Value object, Value key, Cache *ways), rt_load_by_way(Value object, Value key, Cache *ways);

void rt_set_by_way(Value object, Value key, Value value, Cache *ways);
void rt_set_sloppy_by_way(Value object, Value key, Value value, Cache *ways);

// The spare cache after a table's ways holds the one computed name that they are for. NULL for any other.
Cache *rt_ways_for_name(Value name, Cache *ways);

// Whether the value is a key, but no index, and these ways are for it.
INLINE bool has_ways(Value name, Cache *ways) {
  bool is_name = is_symbol(name) || (is_string(name) && header_of(name)->flags & TEXT_ATOM);
  return ways[COUNT_WAYS].first.value == name || (is_name && rt_ways_for_name(name, ways));
}

// A read from the runtime itself, of what is usually a field.
INLINE Value read_field(Value object, Value key, Cache *ways) {
  Cache *way = way_of(object, ways);
  bool is_hit = is_cell(object) && way->inline_shape == header_of(object)->shape;
  return likely(is_hit) ? as_object(object)->fields[way->first.index] : rt_get(object, key, way);
}
