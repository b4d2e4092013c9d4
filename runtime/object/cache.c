// Inline caches for named properties, the shared table behind them, and protectors.
//
// An entry says what a key means for one shape. What it learnt from watched objects (a method on a
// prototype, or that no setter is in the way) holds until that key is written to any watched object.
// So sites are listed by the hash of their key, and such a write empties one short list.
#include "heap/space.h"
#include "heap/trace.h"
#include "object/shape.h"
#include <stdlib.h>

#define BUCKET_COUNT 1024
#define SHARED_COUNT 4096
#define MAX_WAYS 4

typedef enum {
  UNCACHEABLE,
  INLINE_BOXED,
  INLINE_INT,
  INLINE_DOUBLE,
  OVERFLOW_BOXED,
  CONSTANT,
  ACCESSOR, // `value` is the getter or the setter
  ADD,      // `value` is the next shape
  ARRAY_LENGTH,
  STRING_LENGTH,
} Access;

typedef enum { FOR_GET, FOR_SET, FOR_DEFINE } Purpose;

typedef struct SharedEntry {
  CacheEntry entry;
  Key key;
  uint32_t epoch;
  Purpose purpose;
} SharedEntry;

// `armed`: some entry relies on watched objects. `epoch` counts how often such entries were emptied.
static struct {
  Cache *sites;
  uint32_t epoch;
  bool armed;
} buckets[BUCKET_COUNT];
static SharedEntry shared[SHARED_COUNT];

#define BUCKET(key) (&buckets[key_hash(key) % BUCKET_COUNT])

static void forget_bucket(size_t index) {
  if (!buckets[index].armed) return;
  buckets[index].armed = false;
  buckets[index].epoch++;
  for (Cache *site = buckets[index].sites; site; site = site->next) {
    if (site->first.access >= CONSTANT) site->first = (CacheEntry){0};
    for (unsigned i = 0; i < site->way_count; i++) {
      if (site->ways[i].access >= CONSTANT) site->ways[i] = (CacheEntry){0};
    }
  }
}

void caches_forget_key(Key key) { forget_bucket(key_hash(key) % BUCKET_COUNT); }

void caches_forget_all(void) {
  for (size_t i = 0; i < BUCKET_COUNT; i++) forget_bucket(i);
}

static void visit_entry(CacheEntry *entry, Visitor *visit) {
  gc_mark_shape((Shape *)(uintptr_t)entry->shape);
  if (entry->access == ADD) gc_mark_shape((Shape *)entry->value);
  else visit(&entry->value);
}

void rt_visit_caches(Visitor *visit) {
  __builtin_memset(shared, 0, sizeof shared);
  for (size_t i = 0; i < BUCKET_COUNT; i++) {
    for (Cache *site = buckets[i].sites; site; site = site->next) {
      visit_entry(&site->first, visit);
      for (unsigned way = 0; way < site->way_count; way++) visit_entry(&site->ways[way], visit);
    }
  }
}

static CacheEntry field_entry(const Shape *shape, const Place *place) {
  if (!is_inline_property(shape, place->index))
    return (CacheEntry){.access = OVERFLOW_BOXED, .index = overflow_position(shape, place->index)};
  return (CacheEntry){.access = INLINE_BOXED + place->rep, .index = place->index};
}

static bool is_unwatched_dictionary(const Shape *shape) {
  return (shape->flags & (SHAPE_DICTIONARY | SHAPE_WATCHED)) == SHAPE_DICTIONARY;
}

// Lookups run no JavaScript, but they may allocate the properties of a lazy object.
static CacheEntry look_up_for_get(Value receiver, Key key) {
  if (key == ATOM(length) && is_array(receiver)) return (CacheEntry){.access = ARRAY_LENGTH};
  if (key == ATOM(length) && is_string(receiver)) return (CacheEntry){.access = STRING_LENGTH};
  for (Value holder = receiver; holder != NULL_VALUE; holder = shape_of_value(holder)->proto) {
    Place place;
    if (exotic_for(holder, key) || is_unwatched_dictionary(shape_of_value(holder))) return (CacheEntry){0};
    if (!is_object(holder) || !own_find(holder, key, &place)) continue;
    if (place.index >= 0) return place.attrs & ATTR_ACCESSOR ? (CacheEntry){0} : field_entry(shape_of(holder), &place);
    if (!(place.attrs & ATTR_ACCESSOR)) return (CacheEntry){.access = CONSTANT, .value = *place.slot};
    Value getter = as_storage(*place.slot)->items[0];
    return (CacheEntry){.access = getter == UNDEFINED ? CONSTANT : ACCESSOR, .value = getter};
  }
  return (CacheEntry){.access = CONSTANT, .value = UNDEFINED};
}

// What the prototypes make of an assignment that finds no own property: ADD if nothing is in the way.
static CacheEntry look_up_inherited_set(Value proto, Key key) {
  for (; proto != NULL_VALUE; proto = shape_of(proto)->proto) {
    Place place;
    if (exotic_for(proto, key)) return (CacheEntry){0};
    if (!own_find(proto, key, &place)) continue;
    if (place.attrs & ATTR_WRITABLE) break;
    Value setter = place.attrs & ATTR_ACCESSOR ? as_storage(*place.slot)->items[1] : UNDEFINED;
    return (CacheEntry){.access = setter == UNDEFINED ? UNCACHEABLE : ACCESSOR, .value = setter};
  }
  return (CacheEntry){.access = ADD};
}

static CacheEntry look_up_for_write(Value object, Key key, Purpose purpose) {
  if (!is_object(object) || exotic_for(object, key)) return (CacheEntry){0};
  object_materialize(object);
  Shape *shape = shape_of(object);
  Place place;
  if (shape->flags & SHAPE_DICTIONARY) return (CacheEntry){0};
  if (own_find(object, key, &place)) {
    bool plain = purpose == FOR_SET ? place.attrs & ATTR_WRITABLE : place.attrs == ATTR_DEFAULT;
    return plain ? field_entry(shape, &place) : (CacheEntry){0};
  }
  CacheEntry inherited = purpose == FOR_SET ? look_up_inherited_set(shape->proto, key) : (CacheEntry){.access = ADD};
  if (inherited.access != ADD) return inherited;
  if (shape->flags & (SHAPE_NOT_EXTENSIBLE | SHAPE_TYPED) || shape->count >= MAX_SHAPED_PROPERTIES)
    return (CacheEntry){0};
  return (CacheEntry){.access = ADD, .value = (Value)shape_add(shape, key, ATTR_DEFAULT)};
}

static void store_entry(CacheEntry *to, const CacheEntry *entry, Key key) {
  *to = *entry;
  gc_remember_outside(&to->value);
  if (entry->access >= CONSTANT) BUCKET(key)->armed = true;
}

static const CacheEntry *shared_entry(Value object, Key key, Purpose purpose) {
  uint32_t shape = shape_id(shape_of_value(object));
  SharedEntry *slot =
      &shared[((shape >> 3) * 0x9e3779b1 + key_hash(key) + purpose * 0x55555555) >> 8 & (SHARED_COUNT - 1)];
  bool same = slot->entry.shape == shape && slot->key == key && slot->purpose == purpose;
  if (likely(same && slot->epoch == BUCKET(key)->epoch)) return &slot->entry;
  CacheEntry entry = purpose == FOR_GET ? look_up_for_get(object, key) : look_up_for_write(object, key, purpose);
  entry.shape = shape_id(shape_of_value(object));
  *slot = (SharedEntry){.key = key, .epoch = BUCKET(key)->epoch, .purpose = purpose};
  store_entry(&slot->entry, &entry, key);
  return &slot->entry;
}

static void list_site(Cache *site, Key key) {
  if (site->listed) return;
  site->listed = true;
  site->next = BUCKET(key)->sites;
  BUCKET(key)->sites = site;
}

static CacheEntry *free_way(Cache *site) {
  if (site->first.shape == 0) return &site->first;
  for (unsigned i = 0; i < site->way_count; i++) {
    if (site->ways[i].shape == 0) return &site->ways[i];
  }
  if (!site->ways && !(site->ways = malloc(MAX_WAYS * sizeof(CacheEntry)))) gc_out_of_memory();
  return site->way_count < MAX_WAYS ? &site->ways[site->way_count++] : NULL;
}

// `site` is NULL where the key varies.
static const CacheEntry *find_entry(Value object, Key key, Cache *site, Purpose purpose) {
  if (!site) return shared_entry(object, key, purpose);
  uint32_t shape = shape_id(shape_of_value(object));
  if (site->first.shape == shape) return &site->first;
  for (unsigned i = 0; i < site->way_count; i++) {
    if (site->ways[i].shape == shape) return &site->ways[i];
  }
  const CacheEntry *entry = shared_entry(object, key, purpose);
  CacheEntry *way = entry->access == UNCACHEABLE ? NULL : free_way(site);
  if (!way) return entry;
  list_site(site, key);
  store_entry(way, entry, key);
  if (way == &site->first && entry->access == INLINE_BOXED) site->inline_shape = entry->shape;
  return way;
}

// The hole if the read needs more than the entry.
INLINE Value read_entry(const CacheEntry *entry, Value object) {
  const Value *fields = as_object(object)->fields;
  if (entry->access == INLINE_BOXED) return fields[entry->index];
  if (entry->access == CONSTANT) return entry->value;
  switch (entry->access) {
  case INLINE_INT:
    return box_int(fields[entry->index]);
  case INLINE_DOUBLE:
    return box_double(double_of_bits(fields[entry->index]));
  case OVERFLOW_BOXED:
    return as_storage(fields[0])->items[entry->index];
  case ARRAY_LENGTH:
    return box_int(as_array(object)->length);
  case STRING_LENGTH:
    return box_int(as_string(object)->length);
  default:
    return HOLE;
  }
}

__attribute__((noinline)) static Value get_slowly(Value object, Key key, Cache *site) {
  if (is_nullish(object)) rt_throw_error(ERROR_TYPE_TYPE, "Cannot read properties of %v (reading '%v')", object, key);
  const CacheEntry *entry = find_entry(object, key, site, FOR_GET);
  if (entry->access == ACCESSOR) return rt_call0(entry->value, object);
  return entry->access == UNCACHEABLE ? object_get(object, key, object) : read_entry(entry, object);
}

Value rt_get(Value object, Key key, Cache *site) {
  if (likely(site && is_cell(object) && header_of(object)->shape == site->first.shape)) {
    Value value = read_entry(&site->first, object);
    if (likely(value != HOLE)) return value;
  }
  return get_slowly(object, key, site);
}

INLINE bool write_entry(const CacheEntry *entry, Value object, Value value) {
  Value *fields = as_object(object)->fields;
  if (entry->access == INLINE_BOXED) gc_store(&fields[entry->index], value);
  else if (entry->access == ADD) own_extend(object, (Shape *)entry->value, value);
  else if (entry->access == INLINE_INT && is_int(value)) fields[entry->index] = unbox_int(value);
  else if (entry->access == INLINE_DOUBLE && is_number(value))
    fields[entry->index] = bits_of_double(unbox_number(value));
  else if (entry->access == OVERFLOW_BOXED) gc_store(&as_storage(fields[0])->items[entry->index], value);
  else if (entry->access == ACCESSOR) rt_call1(entry->value, object, value);
  else return false;
  return true;
}

INLINE void set_named(Value object, Key key, Value value, Cache *site, bool strict) {
  if (is_nullish(object)) rt_throw_error(ERROR_TYPE_TYPE, "Cannot set properties of %v (setting '%v')", object, key);
  if (write_entry(find_entry(object, key, site, FOR_SET), object, value)) return;
  if (!object_set(object, key, value, object) && strict) throw_failed_set(object, key);
}

void rt_set(Value object, Key key, Value value, Cache *site) { set_named(object, key, value, site, true); }
void rt_set_sloppy(Value object, Key key, Value value, Cache *site) { set_named(object, key, value, site, false); }

void rt_define(Value object, Key key, Value value, Cache *site) {
  if (!key_is_index(key) && write_entry(find_entry(object, key, site, FOR_DEFINE), object, value)) return;
  rt_define_data(object, key, value, ATTR_DEFAULT);
}

Value rt_get_global(Key key, Cache *site) {
  Value global = BUILTIN(globalObject), value = rt_get(global, key, site);
  if (value == UNDEFINED && !object_has(global, key)) rt_throw_error(ERROR_TYPE_REFERENCE, "%v is not defined", key);
  return value;
}

// Private members are own properties under a private symbol. Their lookup never leaves the object.
static const CacheEntry *private_entry(Value object, Key name, Cache *site) {
  if (!is_object(object)) return NULL;
  const CacheEntry *entry = find_entry(object, name, site, FOR_DEFINE);
  return entry->access >= INLINE_BOXED && entry->access <= OVERFLOW_BOXED ? entry : NULL;
}

Value rt_get_private(Value object, Key name, Cache *site) {
  const CacheEntry *entry = private_entry(object, name, site);
  if (entry) return read_entry(entry, object);
  Place place;
  if (is_object(object) && own_find(object, name, &place)) return own_read(&place);
  rt_throw_error(ERROR_TYPE_TYPE, "Cannot read private member %v from an object whose class did not declare it",
                 ((Symbol *)name)->description);
}

void rt_set_private(Value object, Key name, Value value, Cache *site) {
  const CacheEntry *entry = private_entry(object, name, site);
  if (entry && write_entry(entry, object, value)) return;
  Place place;
  if (is_object(object) && own_find(object, name, &place)) return own_write(object, name, &place, value);
  rt_throw_error(ERROR_TYPE_TYPE, "Cannot write private member %v to an object whose class did not declare it",
                 ((Symbol *)name)->description);
}

void rt_define_private(Value object, Key name, Value value, Cache *site) {
  const CacheEntry *entry = find_entry(object, name, site, FOR_DEFINE);
  if (entry->access == ADD) return own_extend(object, (Shape *)entry->value, value);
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

static bool fill_protector(Cache *protector, Key key, CacheEntry entry) {
  list_site(protector, key);
  store_entry(&protector->first, &entry, key);
  return true;
}

bool rt_protect_value(Cache *protector, Value holder, Key key, Value expected, const Code *expected_code) {
  if (!holder) return false;
  CacheEntry entry = look_up_for_get(holder, key);
  if (entry.access != CONSTANT) return false;
  bool matches = expected ? entry.value == expected
                          : has_kind(entry.value, KIND_FUNCTION) && as_function(entry.value)->code == expected_code;
  return matches && fill_protector(protector, key, entry);
}

bool rt_protect_getter(Cache *protector, Value holder, Key key, Value expected) {
  if (!holder) return false;
  CacheEntry entry = look_up_for_get(holder, key);
  return entry.access == ACCESSOR && entry.value == expected && fill_protector(protector, key, entry);
}

bool rt_protect_assignable(Cache *protector, Value proto, Key key) {
  return proto && look_up_inherited_set(proto, key).access == ADD &&
         fill_protector(protector, key, (CacheEntry){.access = CONSTANT, .value = TRUE_VALUE});
}
