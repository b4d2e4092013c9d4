// Reads for fast code, which run no JavaScript. Each gives the hole where the read would run code or throw,
// and the fast version then exits. What the caches already know is answered without a further call.
#include "object/cache.h"
#include "object/ways.h"

// False if only code can tell. A key that no object has is found as data that is undefined.
INLINE bool find_on_chain(Value object, Key key, Descriptor *found) {
  for (; object != NULL_VALUE; object = shape_of_value(object)->proto) {
    if (is_scripted(object) || is_typed_array(object)) return false;
    if (object_get_own(object, key, found)) return true;
  }
  *found = data_descriptor(UNDEFINED, 0);
  return true;
}

static Value data_on_chain(Value object, Key key) {
  Descriptor found;
  return find_on_chain(object, key, &found) && !(found.flags & ATTR_ACCESSOR) ? found.value : HOLE;
}

// The function that a read or an assignment would call, or undefined if it would call none.
Value rt_load_accessor(Value object, Key key, Cache *ways, Purpose purpose) {
  if (!is_object(object)) return UNDEFINED;
  const CacheEntry *entry = cache_probe_and_learn(header_of(object)->shape, key, way_of(object, ways), purpose);
  if (!entry) entry = cache_fill(object, key, way_of(object, ways), purpose);
  if (is_accessor_entry(entry)) return accessor_of(entry, object, purpose);
  Descriptor found;
  if (!find_on_chain(object, key, &found)) return UNDEFINED;
  return purpose == FOR_GET ? found.getter : found.setter;
}

__attribute__((noinline)) static Value load_slowly(Value object, Key key, Cache *site) {
  if (is_nullish(object)) return HOLE;
  const CacheEntry *entry = cache_find(object, key, site, FOR_GET);
  if (entry->access == IN_TABLE) {
    Value own = read_from_table(entry, object, key);
    return own != HOLE ? own : data_on_chain(object, key);
  }
  return entry->access == UNCACHEABLE || is_accessor_entry(entry) ? HOLE : rt_get(object, key, site);
}

INLINE Value load_through(Value object, Key key, Cache *site) {
  Value value =
      is_cell(object) ? cached_value(cache_probe(header_of(object)->shape, key, site, FOR_GET), object, key) : HOLE;
  return likely(value != HOLE) ? value : load_slowly(object, key, site);
}

Value rt_load(Value object, Value key, Cache *site) { return load_through(object, key, site); }
Value rt_load_by_way(Value object, Value key, Cache *ways) { return load_through(object, key, way_of(object, ways)); }

__attribute__((noinline)) static Value load_element_slowly(Value object, Value name) {
  if (is_nullish(object) || is_object(name)) return HOLE;
  if (is_int(name) &&
      (is_typed_array(object) || (is_string(object) && (uint64_t)unbox_int(name) < as_string(object)->length)))
    return rt_get_element(object, name);
  Key key = to_key(name);
  if (key_is_index(key) && rt_is_plain_array(object)) return rt_get_element(object, name);
  if (is_cell(object) && keeps_in_table(object, key)) {
    Value own = table_value(object, key);
    return own != HOLE ? own : data_on_chain(object, key);
  }
  return key_is_index(key) ? data_on_chain(object, key) : load_through(object, key, NULL);
}

Value rt_load_element(Value object, Value name) {
  if (is_int32(name) && is_dense_array(object) && (uint32_t)name < as_array(object)->length) {
    Value element = dense_element(object, (uint32_t)name);
    if (likely(element != HOLE)) return element;
  }
  if (is_int32(name) && is_cell(object) && frozen_element(object, (int32_t)name) != HOLE)
    return frozen_element(object, (int32_t)name);
  if (is_int32(name) && is_string(object) && (uint32_t)name < as_string(object)->length)
    return unit_string(rt_string_unit(object, (uint32_t)name));
  const CacheEntry *entry = shared_entry(object, name);
  Value value = cached_value(entry, object, name);
  if (likely(value != HOLE)) return value;
  if (is_key(name) && is_cell(object) && keeps_in_table(object, name)) value = table_value(object, name);
  return likely(value != HOLE) ? value : load_element_slowly(object, name);
}

Value rt_load_steady_key(Value object, Value name, Cache *ways) {
  return has_ways(name, ways) ? rt_load_by_way(object, name, ways) : rt_load_element(object, name);
}

__attribute__((noinline)) static int has_slowly(Value object, Value name) {
  if (!is_object(object) || is_object(name)) return -1;
  for (Value holder = object; holder != NULL_VALUE; holder = shape_of(holder)->proto) {
    if (is_scripted(holder)) return -1;
  }
  return object_has(object, to_key(name));
}

// 1 or 0; or -1 where only code can tell, or the test would throw.
int rt_has_quietly(Value object, Value name) {
  const CacheEntry *entry = shared_entry(object, name);
  if (unlikely(!entry || kind_of(object) != KIND_OBJECT || entry->access == IN_TABLE)) return has_slowly(object, name);
  return finds_key(entry);
}
