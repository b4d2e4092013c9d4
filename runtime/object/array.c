// Arrays: their length, the sparse form, and their exotic behaviour (ECMA-262, 10.4.2).
#include "object/array.h"
#include "heap/space.h"
#include "object/shape.h"
#include "text/text.h"

// A store this far past the end makes an array sparse, unless it leaves the array short.
#define MAX_GAP 1024
#define MAX_SHORT_LENGTH (1 << 14)
// So does setting a length that is this large.
#define MAX_PREALLOCATED (32 << 20)
// A sparse array becomes dense again once it has one element in this many.
#define DENSE_SHARE 16

bool array_chain_is_clean = true;

bool rt_has_plain_elements(Value value) {
  if (!is_dense_array(value) || shape_of(value)->flags & (SHAPE_NOT_EXTENSIBLE | SHAPE_FIXED_LENGTH)) return false;
  for (Value proto = shape_of(value)->proto; proto != BUILTIN(ArrayPrototype); proto = shape_of(proto)->proto) {
    if (!has_kind(proto, KIND_OBJECT) || !is_plain_table(proto) || dictionary_has_held(table_of(proto), HELD_INDEX))
      return false;
  }
  return array_chain_is_clean;
}

bool rt_array_species_is_intact(void) {
  static Cache constructor, species;
  return (is_protected(&constructor) || rt_protect_value(&constructor, BUILTIN(ArrayPrototype), ATOM(constructor),
                                                         BUILTIN(ArrayConstructor), NULL)) &&
         (is_protected(&species) ||
          rt_protect_getter(&species, BUILTIN(ArrayConstructor), SYMBOL(species), HOOK(arraySpecies)));
}

static void give_holes(Array *array, uint32_t length) {
  if (length > LIMIT_DENSE_LENGTH) system_out_of_memory();
  Value storage = rt_new_values(length, HOLE);
  array->header.kind = KIND_ARRAY_ANY;
  array->elements = as_storage(storage)->items;
  array->length = array->capacity = length;
  gc_barrier((Value *)&array->elements, storage);
}

static void resize_dense(Array *array, uint32_t length) {
  if (length <= array->length) return array_truncate(array, length);
  if (!array->elements) return give_holes(array, length);
  rt_reserve_elements((Value)array, length);
  rt_widen_elements((Value)array, KIND_ARRAY_ANY);
  fill_words(array->elements + array->length, length - array->length, HOLE);
  array->length = length;
}

void rt_append_holes(Value array, int64_t count) { resize_dense(as_array(array), as_array(array)->length + count); }

void array_make_sparse(Value object, bool is_frozen) {
  Array *array = as_array(object);
  if (array->header.kind == KIND_ARRAY_SPARSE) return;
  if (is_frozen) rt_widen_elements(object, KIND_ARRAY_ANY);
  object_make_dictionary(object);
  for (uint32_t i = 0; i < array->length; i++) {
    if (dense_element(object, i) != HOLE) own_add(object, box_int(i), dense_element(object, i), ATTR_DEFAULT);
  }
  array->header.kind = KIND_ARRAY_SPARSE;
  if (!is_frozen) array->elements = NULL;
  array->capacity = 0;
}

extern Builtin builtin_ArrayPrototype;
Shape frozen_array_shape = {.proto = (Value)&builtin_ArrayPrototype,
                            .kind = KIND_ARRAY_ANY,
                            .words = 4,
                            .flags = SHAPE_LAZY | SHAPE_NOT_EXTENSIBLE | SHAPE_FIXED_LENGTH};

void array_freeze_plain(Value array) {
  rt_widen_elements(array, KIND_ARRAY_ANY);
  header_of(array)->kind = KIND_ARRAY_SPARSE;
  as_array(array)->capacity = 0;
  set_shape(array, &frozen_array_shape);
}

bool rt_is_plain_frozen_array(Value value) { return has_shape(value, &frozen_array_shape) && array_chain_is_clean; }

void frozen_array_add_own_properties(Value array) {
  object_make_dictionary(array);
  for (uint32_t i = 0; i < as_array(array)->length; i++) {
    if (frozen_element(array, i) != HOLE) own_add(array, box_int(i), frozen_element(array, i), ATTR_ENUMERABLE);
  }
}

void rt_make_dense(Value object) {
  const Shape *shape = shape_of(object);
  if (kind_of(object) != KIND_ARRAY_SPARSE || shape->proto != BUILTIN(ArrayPrototype) ||
      shape->flags & (SHAPE_NOT_EXTENSIBLE | SHAPE_FIXED_LENGTH | SHAPE_WATCHED))
    return;
  Value table = table_of(object);
  FOR_EACH_ENTRY(entry, table) {
    if (!key_is_index(entry->key) || entry->attrs != ATTR_DEFAULT) return;
  }
  Array *array = as_array(object);
  if (array->length > 0) give_holes(array, array->length);
  else array->header.kind = KIND_ARRAY_INT;
  FOR_EACH_ENTRY(entry, table) gc_store(&array->elements[key_index(entry->key)], entry->value);
  KEEP_ALIVE(table);
  array->overflow = 0;
  set_shape(object, &array_shape);
}

// Looks only when the count of elements is zero or a power of two, which keeps adding them linear.
static void make_dense_if_full(Value array) {
  uint64_t count = dictionary_count(table_of(array));
  if (count & (count - 1) || count * DENSE_SHARE < as_array(array)->length) return;
  if (count == 0 || !dictionary_has_held(table_of(array), HELD_IRREGULAR)) rt_make_dense(array);
}

// Stops above the last element that cannot be deleted.
static bool resize_sparse(Value object, uint32_t length) {
  uint32_t kept = length, old_length = as_array(object)->length;
  if (length < old_length && old_length - length <= MAX_GAP) {
    for (kept = old_length; kept > length && ordinary_delete(object, box_int(kept - 1));) kept--;
  } else if (length < old_length) {
    const Array *keys = as_array(own_list(object));
    for (uint32_t i = 0; i < keys->length; i++) {
      Key key = keys->elements[i];
      Place place;
      if (key_is_index(key) && key_index(key) >= kept && own_find(object, key, &place) &&
          !(place.attrs & ATTR_CONFIGURABLE))
        kept = key_index(key) + 1;
    }
    for (uint32_t i = 0; i < keys->length; i++) {
      if (key_is_index(keys->elements[i]) && key_index(keys->elements[i]) >= kept)
        own_remove(object, keys->elements[i]);
    }
  }
  as_array(object)->length = kept;
  if (kept == 0 && old_length > 0) make_dense_if_full(object);
  return kept == length;
}

bool rt_resize_array(Value object, int64_t length) {
  if (length > MAX_PREALLOCATED && length > as_array(object)->capacity) array_make_sparse(object, false);
  if (kind_of(object) == KIND_ARRAY_SPARSE) return resize_sparse(object, length);
  resize_dense(as_array(object), length);
  return true;
}

static bool has_fixed_length(Value array) { return shape_of(array)->flags & SHAPE_FIXED_LENGTH; }

static bool claims(UNUSED Value array, Key key) { return key_is_index(key) || key == ATOM(length); }

static bool get_own(Value array, Key key, Descriptor *found) {
  if (!key_is_index(key)) {
    *found = data_descriptor(box_int(as_array(array)->length), has_fixed_length(array) ? 0 : ATTR_WRITABLE);
    return true;
  }
  if (has_shape(array, &frozen_array_shape)) {
    *found = data_descriptor(frozen_element(array, key_index(key)), ATTR_ENUMERABLE);
    return found->value != HOLE;
  }
  if (kind_of(array) == KIND_ARRAY_SPARSE) return ordinary_get_own(array, key, found);
  if (key_index(key) >= as_array(array)->length) return false;
  *found = data_descriptor(dense_element(array, key_index(key)), ATTR_DEFAULT);
  return found->value != HOLE;
}

static bool define_length(Value array, Descriptor wanted) {
  if (wanted.flags & ATTR_HAS_VALUE) {
    uint32_t length = wrap_double(rt_to_number(wanted.value));
    if (length != rt_to_number(wanted.value)) rt_throw_error(ERROR_TYPE_RANGE, "Invalid array length");
    wanted.value = box_int(length);
  }
  Descriptor current;
  get_own(array, ATOM(length), &current);
  if (!descriptor_is_compatible(&wanted, &current)) return false;
  bool resized = !(wanted.flags & ATTR_HAS_VALUE) || rt_resize_array(array, unbox_int(wanted.value));
  if (wanted.flags & ATTR_HAS_WRITABLE && !(wanted.flags & ATTR_WRITABLE)) {
    array_make_sparse(array, false);
    object_reroot(array, shape_of(array)->proto, SHAPE_FIXED_LENGTH);
  }
  return resized;
}

static bool fits_dense(Value array, Key key, const Descriptor *wanted) {
  Descriptor current;
  uint32_t length = as_array(array)->length;
  unsigned given = wanted->flags / ATTR_HAS_WRITABLE & ATTR_DEFAULT;
  if (!is_dense_array(array) || wanted->flags & (ATTR_HAS_GETTER | ATTR_HAS_SETTER) || given & ~wanted->flags)
    return false;
  if (key_index(key) > length && key_index(key) - length > MAX_GAP && key_index(key) >= MAX_SHORT_LENGTH &&
      key_index(key) >= as_array(array)->capacity)
    return false;
  return given == ATTR_DEFAULT || get_own(array, key, &current);
}

static bool define(Value object, Key key, const Descriptor *wanted) {
  if (!key_is_index(key)) return define_length(object, *wanted);
  Array *array = as_array(object);
  uint32_t index = key_index(key);
  if (fits_dense(object, key, wanted)) {
    if (index > array->length) resize_dense(array, index);
    if (index == array->length) rt_append(object, wanted->value);
    else if (wanted->flags & ATTR_HAS_VALUE || dense_element(object, index) == HOLE)
      rt_put_element(object, index, wanted->value);
    return true;
  }
  array_make_sparse(object, false);
  if (index >= array->length && has_fixed_length(object)) return false;
  if (!ordinary_define(object, key, wanted)) return false;
  if (index >= array->length) array->length = index + 1;
  if ((wanted->flags & ATTR_DEFAULT) == ATTR_DEFAULT) make_dense_if_full(object);
  return true;
}

static bool remove_element(Value array, Key key) {
  if (!key_is_index(key)) return false;
  if (kind_of(array) == KIND_ARRAY_SPARSE) return ordinary_delete(array, key);
  if (key_index(key) < as_array(array)->length) rt_put_element(array, key_index(key), HOLE);
  return true;
}

static void list_indices(Value array, Value keys) {
  if (!is_dense_array(array)) return;
  for (uint32_t i = 0; i < as_array(array)->length; i++) {
    if (dense_element(array, i) != HOLE) rt_append(keys, rt_int_to_string(i));
  }
}

const Exotic array_exotic = {
    .claims = claims, .get_own = get_own, .define = define, .remove = remove_element, .list_indices = list_indices};

// Into a plain array of any kind, at an index up to its length.
void rt_store_number(Value array, int64_t index, double number) {
  if (index == as_array(array)->length) rt_append(array, box_number(number));
  else rt_put_element(array, index, box_number(number));
}
