// Fills and empties the inline caches, the shared table behind them, and protectors.
//
// An entry says what a key means for one shape. What it learnt from watched objects (a method on a
// prototype, or that no setter is in the way) holds until that key is written to any watched object.
// So sites are listed by the hash of their key, and such a write empties one short list.
#include "object/cache.h"
#include "code/loaded.h"

KeyBucket key_buckets[KEY_BUCKET_COUNT];
_Alignas(64) SharedEntry shared_entries[1 << SHARED_BITS];
static bool shared_in_use;
uint64_t protector_epoch = 1;

enum { ON_NO_LIST, ON_SETTLED_LIST, ON_KEY_LIST };

static void empty_site(Cache *site) {
  site->first = (CacheEntry){0};
  site->inline_shape = 0;
  site->list = ON_NO_LIST;
}

static void forget_bucket(KeyBucket *bucket) {
  if (!bucket->armed) return;
  bucket->armed = false;
  bucket->epoch++;
  protector_epoch++;
  // An emptied site leaves the list, so the cost is that of the lookups since the last time.
  for (Cache *site = bucket->sites; site; site = site->next) empty_site(site);
  bucket->sites = NULL;
}

void caches_forget_key(Key key) { forget_bucket(bucket_of_key(key)); }

void caches_forget_all(void) {
  for (size_t i = 0; i < KEY_BUCKET_COUNT; i++) forget_bucket(&key_buckets[i]);
}

// The sites that hold an own field. No write empties them.
static Cache *settled_sites;

static void drop_sites(Cache **link, AddressTest *is_dropped) {
  for (Cache *site = *link; site; site = *link) {
    if (is_dropped((uintptr_t)site)) {
      empty_site(site);
      *link = site->next;
    } else link = &site->next;
  }
}

void caches_drop_sites(AddressTest *is_dropped) {
  drop_sites(&settled_sites, is_dropped);
  for (size_t i = 0; i < KEY_BUCKET_COUNT; i++) drop_sites(&key_buckets[i].sites, is_dropped);
}

static void visit_sites(Cache *site, Visitor *visit) {
  for (; site; site = site->next) {
    if (site->first.shape) gc_mark_shape(in_image(site->first.shape));
    if (site->first.access == ADD) gc_mark_shape((Shape *)site->first.value);
    else visit(&site->first.value);
  }
}

// Shapes and keys may die now, and their addresses be used again.
void rt_visit_caches(Visitor *visit) {
  if (shared_in_use) __builtin_memset(shared_entries, 0, sizeof shared_entries);
  shared_in_use = false;
  key_list_epoch++;
  protector_epoch++;
  visit_sites(settled_sites, visit);
  for (size_t i = 0; i < KEY_BUCKET_COUNT; i++) visit_sites(key_buckets[i].sites, visit);
}

static CacheEntry own_entry(const Shape *shape, const Place *place) {
  bool is_accessor = place->attrs & ATTR_ACCESSOR;
  if (is_inline_property(shape, place->index))
    return (CacheEntry){.access = is_accessor ? INLINE_ACCESSOR : INLINE_BOXED + place->rep, .index = place->index};
  return (CacheEntry){.access = is_accessor ? OVERFLOW_ACCESSOR : OVERFLOW_BOXED,
                      .index = overflow_position(shape, place->index)};
}

static CacheEntry look_up_for_get(Value receiver, Key key) {
  if (key == ATOM(length) && is_array(receiver)) return (CacheEntry){.access = ARRAY_LENGTH};
  if (key == ATOM(length) && is_string(receiver)) return (CacheEntry){.access = STRING_LENGTH};
  if (has_shape(receiver, &arguments_shape)) {
    if (key == ATOM(length)) return (CacheEntry){.access = ARGUMENTS_LENGTH};
    if (key == SYMBOL(iterator)) return (CacheEntry){.access = CONSTANT, .value = HOOK(arrayValues)};
  }
  for (Value holder = receiver; holder != NULL_VALUE; holder = shape_of_value(holder)->proto) {
    Place place;
    if (exotic_for(holder, key)) return (CacheEntry){0};
    if ((shape_of_value(holder)->flags & (SHAPE_DICTIONARY | SHAPE_WATCHED)) == SHAPE_DICTIONARY)
      return (CacheEntry){.access = IN_TABLE};
    if (!is_object(holder) || !own_find(holder, key, &place)) continue;
    if (place.index >= 0) return own_entry(shape_of(holder), &place);
    if (!(place.attrs & ATTR_ACCESSOR)) {
      bool varies = dictionary_find(table_of(holder), key)->rewrites == MAX_WATCHED_REWRITES;
      return varies ? (CacheEntry){.access = VARIABLE, .value = holder}
                    : (CacheEntry){.access = CONSTANT, .value = *place.slot};
    }
    Value getter = rt_item(*place.slot, 0);
    return (CacheEntry){.access = getter == UNDEFINED ? CONSTANT : ACCESSOR, .value = getter};
  }
  return (CacheEntry){.access = CONSTANT, .index = 1, .value = UNDEFINED};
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

static CacheEntry addition(Shape *shape, Key key, bool key_is_computed) {
  if (shape->flags & SHAPE_NOT_EXTENSIBLE) return (CacheEntry){0};
  Shape *next = shape_try_add(shape_boxed(shape), key, ATTR_DEFAULT, key_is_computed);
  if (!next) return (CacheEntry){0};
  bool is_one_store = next->count <= next->capacity && !(shape->int_fields | shape->double_fields);
  return (CacheEntry){.access = ADD, .index = is_one_store ? next->count : 0, .value = (Value)next};
}

static CacheEntry look_up_for_write(Value object, Key key, Purpose purpose, bool key_is_computed) {
  if (!is_object(object) || exotic_for(object, key)) return (CacheEntry){0};
  object_materialize(object);
  Shape *shape = shape_of(object);
  Place place;
  if (shape->flags & SHAPE_DICTIONARY) return (CacheEntry){.access = IN_TABLE};
  if (own_find(object, key, &place)) {
    bool plain = purpose == FOR_SET ? place.attrs & (ATTR_WRITABLE | ATTR_ACCESSOR) : place.attrs == ATTR_DEFAULT;
    return plain ? own_entry(shape, &place) : (CacheEntry){0};
  }
  CacheEntry inherited = purpose == FOR_SET ? look_up_inherited_set(shape->proto, key) : (CacheEntry){.access = ADD};
  return inherited.access == ADD ? addition(shape, key, key_is_computed) : inherited;
}

static void store_entry(CacheEntry *to, CacheEntry entry, Key key) {
  *to = entry;
  gc_remember_outside(&to->value);
  if (entry.access >= CONSTANT) bucket_of_key(key)->armed = true;
}

static void fill_site(Cache *site, CacheEntry entry, Key key) {
  store_entry(&site->first, entry, key);
  site->inline_shape = entry.access == INLINE_BOXED ? entry.shape : 0;
  if (site->list != ON_NO_LIST) return;
  site->list = entry.access < CONSTANT ? ON_SETTLED_LIST : ON_KEY_LIST;
  Cache **list = site->list == ON_SETTLED_LIST ? &settled_sites : &bucket_of_key(key)->sites;
  site->next = *list;
  *list = site;
}

void cache_replace(Cache *site, const CacheEntry *entry, Key key) {
  if (site->list == ON_KEY_LIST || entry->access < CONSTANT) fill_site(site, *entry, key);
}

const CacheEntry *cache_fill(Value object, Key key, Cache *site, Purpose purpose) {
  static const CacheEntry uncacheable;
  CacheEntry entry = purpose == FOR_GET ? look_up_for_get(object, key) : look_up_for_write(object, key, purpose, !site);
  if (entry.access == UNCACHEABLE) return &uncacheable;
  entry.shape = shape_id(shape_of_value(object));
  if (site && site->first.shape == 0) {
    fill_site(site, entry, key);
    return &site->first;
  }
  SharedEntry *pair = shared_pair(entry.shape, key + purpose);
  if (pair->entry.shape != entry.shape || pair->tag != key + purpose) {
    pair[1] = pair[0];
    gc_remember_outside(&pair[1].entry.value);
  }
  pair->tag = key + purpose;
  pair->epoch = bucket_of_key(key)->epoch;
  store_entry(&pair->entry, entry, key);
  shared_in_use = true;
  return &pair->entry;
}

Cache *rt_ways_for_name(Key name, Cache *ways) {
  Cache *owner = &ways[COUNT_WAYS];
  if (!owner->first.value) fill_site(owner, (CacheEntry){.value = name}, name);
  return owner->first.value == name ? ways : NULL;
}

static bool fill_protector(Cache *protector, Key key, CacheEntry entry) {
  fill_site(protector, entry, key);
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

// The site changes its shape only now and then. Others ask the shared table, or two would take turns at refilling it.
bool rt_protect_receiver(Cache *site, Value receiver, Key key, Value expected, bool is_getter) {
  if (!is_object(receiver)) return false;
  const CacheEntry *entry = cache_find(receiver, key, NULL, FOR_GET);
  if (entry->access != (is_getter ? ACCESSOR : CONSTANT) || entry->value != expected) return false;
  if (site->first.shape == 0 || ++site->misses == 0) fill_site(site, *entry, key);
  return true;
}

// `members` has a key and then a number for each. The epoch is no cell, so the cache goes on no list.
bool rt_protect_members(Cache *cache, Value object, const Value *members, size_t count) {
  // Fast code may have relied on any other shape.
  if (!is_plain_table(object)) return false;
  object_make_prototype(object);
  for (size_t i = 0; i < count; i++) {
    CacheEntry entry = look_up_for_get(object, members[2 * i]);
    if (entry.access != CONSTANT || entry.value != members[2 * i + 1]) return false;
    bucket_of_key(members[2 * i])->armed = true;
  }
  cache->first = (CacheEntry){.shape = header_of(object)->shape, .value = protector_epoch};
  return true;
}

#define TABLE_SAMPLES 32

unsigned table_reads;

// A table that is read by name again and again, and gains no keys, is a namespace. Watched, its reads are constants.
void cache_sample_table(Value object) {
  static struct {
    Value object;
    uint32_t count;
  } samples[TABLE_SAMPLES];
  table_reads = 0;
  if (!is_plain_table(object) || gc_is_young(object)) return;
  unsigned slot = (uint32_t)(object / 16 * 0x9e3779b1) / (UINT32_MAX / TABLE_SAMPLES + 1);
  uint32_t count = dictionary_used(table_of(object));
  if (samples[slot].object == object && samples[slot].count == count) object_make_prototype(object);
  samples[slot].object = object;
  samples[slot].count = count;
}

bool rt_protect_assignable(Cache *protector, Value proto, Key key) {
  return proto && look_up_inherited_set(proto, key).access == ADD &&
         fill_protector(protector, key, (CacheEntry){.access = CONSTANT, .value = TRUE_VALUE});
}
