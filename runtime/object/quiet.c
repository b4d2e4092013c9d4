// Reads for fast code, which run no JavaScript. Each gives the hole where the read would run code or throw,
// and the fast version then exits. What the caches already know is answered without a further call.
#include "object/cache.h"
#include "ways.h"

_Static_assert(ACCESS_CONSTANT == CONSTANT && ACCESS_ADD == ADD, "the inline caches spell out two kinds of entry");

static Value data_on_chain(Value object, Key key) {
  for (Descriptor found; object != NULL_VALUE; object = shape_of_value(object)->proto) {
    if (is_scripted(object) || is_typed_array(object)) return HOLE;
    if (object_get_own(object, key, &found)) return found.flags & ATTR_ACCESSOR ? HOLE : found.value;
  }
  return UNDEFINED;
}

// `entry` may be NULL.
INLINE Value cached_value(const CacheEntry *entry, Value object) {
  if (unlikely(!entry)) return HOLE;
  const Value *fields = as_object(object)->fields;
  if (likely(entry->access == INLINE_BOXED)) return fields[entry->index];
  if (entry->access == CONSTANT) return entry->value;
  if (entry->access == INLINE_INT) return box_int(fields[entry->index]);
  if (entry->access == INLINE_DOUBLE) return box_double(double_of_bits(fields[entry->index]));
  if (entry->access == OVERFLOW_BOXED) return rt_item(fields[0], entry->index);
  return entry->access == ARRAY_LENGTH ? box_int(as_array(object)->length) : HOLE;
}

__attribute__((noinline)) static Value load_slowly(Value object, Key key, Cache *site) {
  if (is_nullish(object)) return HOLE;
  const CacheEntry *entry = cache_find(object, key, site, FOR_GET);
  if (entry->access == IN_TABLE) {
    Value own = table_value(object, key);
    return own != HOLE ? own : data_on_chain(object, key);
  }
  bool runs_code = entry->access == UNCACHEABLE || entry->access == ACCESSOR || entry->access == OWN_ACCESSOR;
  return runs_code ? HOLE : rt_get(object, key, site);
}

INLINE Value load_through(Value object, Key key, Cache *site) {
  Value value =
      is_cell(object) ? cached_value(cache_probe(header_of(object)->shape, key, site, FOR_GET), object) : HOLE;
  return likely(value != HOLE) ? value : load_slowly(object, key, site);
}

INLINE Cache *site_for(Value object, Cache *pair) {
  bool is_first = !is_cell(object) || pair->first.shape == 0 || pair->first.shape == header_of(object)->shape;
  return is_first ? pair : pair + 1;
}

Value rt_get_from_pair(Value object, Value key, Cache *sites) { return rt_get(object, key, site_for(object, sites)); }
Value rt_load_from_pair(Value object, Value key, Cache *sites) {
  return load_through(object, key, site_for(object, sites));
}
Value rt_load_by_way(Value object, Value key, Cache *ways) { return load_through(object, key, WAY_OF(object, ways)); }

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

// The shared table has entries only for keys, so a name that is none finds nothing there. A tag is a key plus
// a purpose, and no cell lies within a purpose of another.
INLINE const CacheEntry *shared_entry(Value object, Value name) {
  return likely(is_cell(object | name)) ? cache_probe(header_of(object)->shape, name, NULL, FOR_GET) : NULL;
}

Value rt_load_element(Value object, Value name) {
  if (is_int32(name) && is_string(object) && (uint32_t)name < as_string(object)->length)
    return unit_string(rt_string_unit(object, (uint32_t)name));
  const CacheEntry *entry = shared_entry(object, name);
  Value value = cached_value(entry, object);
  if (likely(value != HOLE)) return value;
  if (is_key(name) && is_cell(object) && keeps_in_table(object, name)) value = table_value(object, name);
  return likely(value != HOLE) ? value : load_element_slowly(object, name);
}

__attribute__((noinline)) static int has_slowly(Value object, Value name) {
  if (!is_object(object) || is_object(name)) return -1;
  for (Value holder = object; holder != NULL_VALUE; holder = shape_of(holder)->proto) {
    if (is_scripted(holder)) return -1;
  }
  return object_has(object, to_key(name));
}

int rt_has_quietly(Value object, Value name) {
  const CacheEntry *entry = shared_entry(object, name);
  if (unlikely(!entry || kind_of(object) != KIND_OBJECT || entry->access == IN_TABLE)) return has_slowly(object, name);
  return finds_key(entry);
}
