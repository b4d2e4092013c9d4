// Reads and writes of named properties and private members, through the caches.
#include "generated/intrinsics/object.h"
#include "object/cache.h"
#include "object/key_lists.h"
#include "object/ways.h"

// Only where an entry says that there are fields: the receiver may be a number.
INLINE Value *fields_of(Value object) { return as_object(object)->fields; }

__attribute__((noinline)) static Value read_rare_entry(const CacheEntry *entry, Value object, Key key) {
  if (entry->access == IN_TABLE) return read_from_table(entry, object, key);
  if (entry->access == VARIABLE) return find_in_table(entry, entry->value, key)->value;
  if (entry->access == ARGUMENTS_LENGTH) return box_int32(as_array(arguments_list(object))->length);
  return entry->access == STRING_LENGTH ? box_int32(as_string(object)->length) : HOLE;
}

// The hole if the read needs more than the entry.
INLINE Value read_entry(const CacheEntry *entry, Value object, Key key) {
  Value value = cached_value(entry, object, key);
  return likely(value != HOLE) ? value : read_rare_entry(entry, object, key);
}

INLINE Value call_getter(const CacheEntry *entry, Value object) {
  Value getter = accessor_of(entry, object, FOR_GET);
  if (unlikely(getter == UNDEFINED)) return UNDEFINED;
  return as_function(getter)->code->call(getter, object, 0, UNDEFINED, UNDEFINED, UNDEFINED);
}

// `entry` is NULL if none was found.
__attribute__((noinline)) static Value get_slowly(Value object, Key key, Cache *site, const CacheEntry *entry) {
  if (!entry) {
    if (is_nullish(object)) rt_throw_error(ERROR_TYPE_TYPE, "Cannot read properties of %v (reading '%v')", object, key);
    entry = cache_find(object, key, site, FOR_GET);
    Value value = read_entry(entry, object, key);
    if (value != HOLE) return value;
  }
  return is_accessor_entry(entry) ? call_getter(entry, object) : object_get(object, key, object);
}

__attribute__((noinline)) Value rt_get(Value object, Key key, Cache *site) {
  const CacheEntry *entry =
      likely(is_cell(object)) ? cache_probe_and_learn(header_of(object)->shape, key, site, FOR_GET) : NULL;
  if (entry && is_accessor_entry(entry)) return call_getter(entry, object);
  Value value = likely(entry) ? read_entry(entry, object, key) : HOLE;
  return likely(value != HOLE) ? value : get_slowly(object, key, site, entry);
}

// The cases that code has no room for in line come first, and save no registers.
Value rt_get_by_way(Value object, Key key, Cache *ways) {
  Cache *way = way_of(object, ways);
  Value value = way->first.shape == shape_id_of(object) ? cached_value(&way->first, object, key) : HOLE;
  return likely(value != HOLE) ? value : rt_get(object, key, way);
}

// False if the write needs more than the entry.
INLINE bool write_entry(const CacheEntry *entry, Value object, Value value) {
  if (likely(write_inline_field(entry, object, value))) return true;
  if (entry->access == INLINE_INT && is_int(value)) {
    fields_of(object)[entry->index] = unbox_int(value);
  } else if (entry->access == INLINE_DOUBLE && is_number(value)) {
    fields_of(object)[entry->index] = bits_of_double(unbox_number(value));
  } else if (entry->access == OVERFLOW_BOXED) {
    rt_set_item(fields_of(object)[0], entry->index, value);
  } else if (entry->access == ADD) {
    own_extend(object, (Shape *)entry->value, value);
  } else {
    return false;
  }
  return true;
}

// Whether an assignment that finds no own property would simply add one.
static bool prototypes_allow_adding(Value proto, Key key) {
  for (; proto != NULL_VALUE; proto = shape_of(proto)->proto) {
    if (!is_plain_table(proto)) return false;
    const DictionaryEntry *entry = dictionary_find(table_of(proto), key);
    if (entry) return entry->attrs & ATTR_WRITABLE;
  }
  return true;
}

static bool write_to_table(Value object, Key key, Value value, Purpose purpose) {
  const Shape *shape = shape_of(object);
  DictionaryEntry *entry = dictionary_find(table_of(object), key);
  if (entry) {
    if (purpose == FOR_SET ? !(entry->attrs & ATTR_WRITABLE) : entry->attrs != ATTR_DEFAULT) return false;
    if (unlikely(shape->flags & SHAPE_WATCHED) && entry->rewrites < MAX_WATCHED_REWRITES && !key_is_index(key)) {
      entry->rewrites++;
      caches_forget_key(key);
    }
    gc_store(&entry->value, value);
    return true;
  }
  if (shape->flags & (SHAPE_NOT_EXTENSIBLE | SHAPE_WATCHED) ||
      (purpose == FOR_SET && !prototypes_allow_adding(shape->proto, key)))
    return false;
  set_table(object, dictionary_add(table_of(object), key, value, ATTR_DEFAULT));
  return true;
}

bool write_quietly(Value object, Key key, Value value, Purpose purpose) {
  if (is_plain_table(object)) return write_to_table(object, key, value, purpose);
  if (!key_is_index(key) && write_entry(cache_find(object, key, NULL, purpose), object, value)) return true;
  // What remains for a plain object is a field that must be boxed, or the move to a table.
  Place place;
  if (kind_of(object) != KIND_OBJECT || shape_of(object)->flags & (SHAPE_LAZY | SHAPE_NOT_EXTENSIBLE)) return false;
  if (own_find(object, key, &place)) {
    if (place.attrs == ATTR_DEFAULT) own_write(object, key, &place, value);
    return place.attrs == ATTR_DEFAULT;
  }
  if (purpose == FOR_SET && !prototypes_allow_adding(shape_of(object)->proto, key)) return false;
  own_add(object, key, value, ATTR_DEFAULT);
  return true;
}

__attribute__((noinline)) static void set_slowly(Value object, Key key, Value value, Cache *site, bool strict) {
  if (is_nullish(object)) rt_throw_error(ERROR_TYPE_TYPE, "Cannot set properties of %v (setting '%v')", object, key);
  const CacheEntry *entry = cache_find(object, key, site, FOR_SET);
  if (write_entry(entry, object, value)) return;
  if (entry->access == IN_TABLE && write_to_table(object, key, value, FOR_SET)) return;
  Value setter = is_accessor_entry(entry) ? accessor_of(entry, object, FOR_SET) : UNDEFINED;
  if (setter != UNDEFINED) rt_call1(setter, object, value);
  else if (!object_set(object, key, value, object) && strict) throw_failed_set(object, key);
}

// An assignment is a single store, unless caches may hold the value that the property has.
INLINE bool assign_in_table(const CacheEntry *entry, Value object, Key key, Value value) {
  DictionaryEntry *property = entry->access == IN_TABLE ? find_in_table(entry, object, key) : NULL;
  if (!property || property->attrs != ATTR_DEFAULT) return false;
  if (shape_of(object)->flags & SHAPE_WATCHED && property->rewrites < MAX_WATCHED_REWRITES) return false;
  gc_store(&property->value, value);
  return true;
}

INLINE bool write_cached(Value object, Key key, Value value, Cache *site, Purpose purpose) {
  const CacheEntry *entry =
      likely(is_cell(object)) ? cache_probe_and_learn(header_of(object)->shape, key, site, purpose) : NULL;
  return likely(entry && (write_entry(entry, object, value) || assign_in_table(entry, object, key, value)));
}

void rt_set(Value object, Key key, Value value, Cache *site) {
  if (!write_cached(object, key, value, site, FOR_SET)) set_slowly(object, key, value, site, true);
}

void rt_set_by_way(Value object, Key key, Value value, Cache *ways) {
  Cache *way = way_of(object, ways);
  if (!write_cached(object, key, value, way, FOR_SET)) set_slowly(object, key, value, way, true);
}

void rt_set_sloppy_by_way(Value object, Key key, Value value, Cache *ways) {
  Cache *way = way_of(object, ways);
  if (!write_cached(object, key, value, way, FOR_SET)) set_slowly(object, key, value, way, false);
}

__attribute__((noinline)) static void define_slowly(Value object, Key key, Value value, Cache *site) {
  if (site && write_entry(cache_find(object, key, site, FOR_DEFINE), object, value)) return;
  if (!write_quietly(object, key, value, FOR_DEFINE)) rt_define_data(object, key, value, ATTR_DEFAULT);
}

void rt_define(Value object, Key key, Value value, Cache *site) {
  if (!site || !write_cached(object, key, value, site, FOR_DEFINE)) define_slowly(object, key, value, site);
}

void rt_define_by_way(Value object, Key key, Value value, Cache *ways) {
  rt_define(object, key, value, way_of(object, ways));
}

Value rt_get_global(Key key, Cache *site) {
  Value global = BUILTIN(globalObject), value = rt_get(global, key, site);
  return value != UNDEFINED || object_has(global, key) ? value : rt_call2(HOOK(readGlobal), UNDEFINED, UNDEFINED, key);
}

// A shape settles these two questions, unless the object is a dictionary or exotic.
INLINE const CacheEntry *entry_for_test(Value object, Key key) {
  if (key_is_index(key) || shape_of_value(object)->flags & SHAPE_DICTIONARY) return NULL;
  const CacheEntry *entry = cache_find(object, key, NULL, FOR_GET);
  return entry->access == UNCACHEABLE || entry->access == IN_TABLE ? NULL : entry;
}

bool object_has(Value object, Key key) {
  const CacheEntry *entry = entry_for_test(object, key);
  if (entry) return finds_key(entry);
  return has_plain_element(object, key) || object_has_uncached(object, key);
}

// As in V8, a proxy is asked for the key's descriptor, and its `has` trap has no say.
__attribute__((noinline)) static bool still_has_key(Value object, Value name) {
  Key key = to_key(name);
  const CacheEntry *entry = entry_for_test(object, key);
  if (entry) return finds_key(entry);
  if (has_plain_element(object, key)) return true;
  if (is_cell(object) && is_plain_table(object) && dictionary_find(table_of(object), key)) return true;
  for (Descriptor found; object != NULL_VALUE; object = rt_get_prototype(object)) {
    if (object_get_own(object, key, &found)) return !is_scripted(object) || found.flags & ATTR_ENUMERABLE;
  }
  return false;
}

bool rt_visits_key(Value object, Value name, Value keys) {
  return likely(has_key_list(object, keys)) || still_has_key(object, name);
}

bool rt_has_own(Value object, Value name) {
  const CacheEntry *known = shared_entry(object, name);
  if (likely(known && known->access < CONSTANT)) return true;
  Key key = to_key(name);
  if (is_plain_table(object)) return dictionary_find(table_of(object), key);
  const CacheEntry *entry = kind_of(object) == KIND_OBJECT ? entry_for_test(object, key) : NULL;
  if (entry) return entry->access < CONSTANT || is_own_accessor_entry(entry);
  Descriptor found;
  return has_plain_element(object, key) || object_get_own(object, key, &found);
}

// Private members are own properties under a private symbol. Their lookup never leaves the object.
// `ways` may be NULL.
INLINE const CacheEntry *private_entry(Value object, Key name, Cache *ways) {
  if (!is_object(object) || shape_of(object)->flags & SHAPE_DICTIONARY) return NULL;
  const CacheEntry *entry = cache_find(object, name, ways ? way_of(object, ways) : NULL, FOR_DEFINE);
  return entry->access >= INLINE_BOXED && entry->access <= OVERFLOW_BOXED ? entry : NULL;
}

Value rt_get_private(Value object, Key name, Cache *ways) {
  const CacheEntry *entry = private_entry(object, name, ways);
  if (entry) return read_entry(entry, object, name);
  Place place;
  if (is_object(object) && own_find(object, name, &place)) return own_read(&place);
  rt_throw_error(ERROR_TYPE_TYPE, "Cannot read private member %v from an object whose class did not declare it",
                 ((Symbol *)name)->description);
}

void rt_set_private(Value object, Key name, Value value, Cache *ways) {
  const CacheEntry *entry = private_entry(object, name, ways);
  if (entry && write_entry(entry, object, value)) return;
  Place place;
  if (is_object(object) && own_find(object, name, &place)) return own_write(object, name, &place, value);
  rt_throw_error(ERROR_TYPE_TYPE, "Cannot write private member %v to an object whose class did not declare it",
                 ((Symbol *)name)->description);
}

void rt_define_private(Value object, Key name, Value value, Cache *ways) {
  const CacheEntry *entry = cache_find(object, name, ways ? way_of(object, ways) : NULL, FOR_DEFINE);
  if (entry->access == ADD) return (void)write_entry(entry, object, value);
  if (rt_has_private(object, name))
    rt_throw_error(ERROR_TYPE_TYPE, "Cannot initialize %v twice on the same object", ((Symbol *)name)->description);
  own_add(object, name, value, ATTR_DEFAULT);
}

bool rt_has_private(Value object, Key name) {
  Place place;
  if (!is_object(object))
    rt_throw_error(ERROR_TYPE_TYPE, "Cannot use 'in' operator to search for '%v' in %v", ((Symbol *)name)->description,
                   object);
  return own_find(object, name, &place);
}
