// The internal methods of objects (ECMA-262, 10.1), with their dispatch to exotic kinds.
#include "generated/intrinsics/object.h"
#include "object/shape.h"
#include "object/typed_array.h"

const Exotic *exotic_of(Value object) {
  unsigned kind = kind_of(object);
  if (kind <= KIND_FUNCTION) return kind == KIND_STRING ? &string_exotic : NULL;
  if (kind <= KIND_SCRIPTED) return &scripted_exotic;
  if (kind <= KIND_ARRAY_SPARSE) return &array_exotic;
  if (kind <= KIND_BIG_UINT64_ARRAY) return &typed_array_exotic;
  return kind == KIND_STRING_OBJECT ? &string_exotic : NULL;
}

bool ordinary_get_own(Value object, Key key, Descriptor *found) {
  Place place;
  if (!is_object(object) || !own_find(object, key, &place)) return false;
  if (place.attrs & ATTR_ACCESSOR) {
    const Value *pair = as_storage(*place.slot)->items;
    *found = (Descriptor){UNDEFINED, pair[0], pair[1], place.attrs | ATTR_HAS_ACCESSOR};
  } else {
    *found = data_descriptor(own_read(&place), place.attrs);
  }
  return true;
}

static bool is_accessor(const Descriptor *descriptor) {
  return descriptor->flags & (ATTR_HAS_GETTER | ATTR_HAS_SETTER);
}
static bool is_data(const Descriptor *descriptor) { return descriptor->flags & (ATTR_HAS_VALUE | ATTR_HAS_WRITABLE); }

bool descriptor_is_compatible(const Descriptor *wanted, const Descriptor *current) {
  unsigned flags = wanted->flags;
  if (current->flags & ATTR_CONFIGURABLE) return true;
  if (flags & ATTR_CONFIGURABLE) return false;
  if (flags & ATTR_HAS_ENUMERABLE && (flags ^ current->flags) & ATTR_ENUMERABLE) return false;
  if (is_accessor(current)) {
    return !is_data(wanted) && (!(flags & ATTR_HAS_GETTER) || wanted->getter == current->getter) &&
           (!(flags & ATTR_HAS_SETTER) || wanted->setter == current->setter);
  }
  if (is_accessor(wanted)) return false;
  if (current->flags & ATTR_WRITABLE) return true;
  return !(flags & ATTR_WRITABLE) && (!(flags & ATTR_HAS_VALUE) || rt_same_value(wanted->value, current->value));
}

bool ordinary_define(Value object, Key key, const Descriptor *wanted) {
  Descriptor current = data_descriptor(UNDEFINED, 0);
  bool exists = ordinary_get_own(object, key, &current);
  if (exists ? !descriptor_is_compatible(wanted, &current) : shape_of(object)->flags & SHAPE_NOT_EXTENSIBLE)
    return false;

  unsigned flags = wanted->flags, given = flags / ATTR_HAS_WRITABLE & ATTR_DEFAULT;
  unsigned attrs = (flags & given) | (current.flags & ATTR_DEFAULT & ~given);
  Value value = flags & ATTR_HAS_VALUE ? wanted->value : current.value;
  if (is_accessor(wanted) || (is_accessor(&current) && !is_data(wanted))) {
    attrs = (attrs & ~ATTR_WRITABLE) | ATTR_ACCESSOR;
    value = rt_new_pair(flags & ATTR_HAS_GETTER ? wanted->getter : current.getter,
                        flags & ATTR_HAS_SETTER ? wanted->setter : current.setter);
  }
  if (exists) own_replace(object, key, value, attrs);
  else own_add(object, key, value, attrs);
  return true;
}

bool ordinary_delete(Value object, Key key) {
  Place place;
  if (!own_find(object, key, &place)) return true;
  if (!(place.attrs & ATTR_CONFIGURABLE)) return false;
  own_remove(object, key);
  return true;
}

bool object_get_own(Value object, Key key, Descriptor *found) {
  const Exotic *exotic = exotic_for(object, key);
  return exotic ? exotic->get_own(object, key, found) : ordinary_get_own(object, key, found);
}

bool object_define(Value object, Key key, const Descriptor *wanted) {
  const Exotic *exotic = exotic_for(object, key);
  return exotic ? exotic->define(object, key, wanted) : ordinary_define(object, key, wanted);
}

bool object_delete(Value object, Key key) {
  const Exotic *exotic = exotic_for(object, key);
  return exotic ? exotic->remove(object, key) : ordinary_delete(object, key);
}

bool object_has_uncached(Value object, Key key) {
  for (; object != NULL_VALUE; object = shape_of_value(object)->proto) {
    if (is_cell(object) && is_plain_table(object)) {
      if (dictionary_find(table_of(object), key)) return true;
      continue;
    }
    const Exotic *exotic = exotic_for(object, key);
    if (exotic && exotic->has) return exotic->has(object, key);
    Descriptor found;
    if ((exotic ? exotic->get_own : ordinary_get_own)(object, key, &found)) return true;
  }
  return false;
}

Value object_get(Value object, Key key, Value receiver) {
  for (; object != NULL_VALUE; object = shape_of_value(object)->proto) {
    if (is_cell(object) && is_plain_table(object)) {
      const DictionaryEntry *entry = dictionary_find(table_of(object), key);
      if (!entry) continue;
      if (!(entry->attrs & ATTR_ACCESSOR)) return entry->value;
    }
    const Exotic *exotic = exotic_for(object, key);
    if (exotic && exotic->get) return exotic->get(object, key, receiver);
    Descriptor found;
    if (!(exotic ? exotic->get_own : ordinary_get_own)(object, key, &found)) continue;
    return found.getter == UNDEFINED ? found.value : rt_call0(found.getter, receiver);
  }
  return UNDEFINED;
}

bool ordinary_set_on_receiver(Value receiver, Key key, Value value) {
  if (!is_object(receiver)) return false;
  Descriptor existing, wanted = data_descriptor(value, ATTR_DEFAULT);
  if (object_get_own(receiver, key, &existing)) {
    if (!(existing.flags & ATTR_WRITABLE)) return false;
    wanted.flags = ATTR_HAS_VALUE;
  }
  return object_define(receiver, key, &wanted);
}

bool object_set(Value object, Key key, Value value, Value receiver) {
  for (; object != NULL_VALUE; object = shape_of_value(object)->proto) {
    const Exotic *exotic = exotic_for(object, key);
    if (exotic && exotic->set) return exotic->set(object, key, value, receiver);
    Descriptor found;
    if (!(exotic ? exotic->get_own : ordinary_get_own)(object, key, &found)) continue;
    if (found.flags & ATTR_WRITABLE) break;
    if (found.setter == UNDEFINED) return false;
    rt_call1(found.setter, receiver, value);
    return true;
  }
  return ordinary_set_on_receiver(receiver, key, value);
}

Value rt_get_prototype(Value object) {
  return is_scripted(object) ? scripted_get_prototype(object) : shape_of_value(object)->proto;
}

bool rt_set_prototype(Value object, Value proto) {
  if (is_scripted(object)) return scripted_set_prototype(object, proto);
  if (proto == shape_of(object)->proto) return true;
  if (shape_of(object)->flags & SHAPE_NOT_EXTENSIBLE || object == BUILTIN(ObjectPrototype)) return false;
  for (Value at = proto; at != NULL_VALUE && !is_scripted(at); at = shape_of(at)->proto) {
    if (at == object) return false;
  }
  object_reroot(object, proto, 0);
  return true;
}

bool rt_is_extensible(Value object) {
  if (is_scripted(object)) return scripted_is_extensible(object);
  if (!has_shape(object, &frozen_array_shape)) object_materialize(object);
  return !(shape_of(object)->flags & SHAPE_NOT_EXTENSIBLE);
}

bool rt_prevent_extensions(Value object) {
  if (is_scripted(object)) return scripted_prevent_extensions(object);
  if (is_typed_array(object) && !view_has_fixed_length(object)) return false;
  if (is_array(object)) array_make_sparse(object, false);
  object_reroot(object, shape_of(object)->proto, SHAPE_NOT_EXTENSIBLE);
  return true;
}

bool rt_restrict_plainly(Value object, int64_t removed) {
  if (may_be_exotic(object) && !is_array(object)) return false;
  if (has_shape(object, &frozen_array_shape)) return true;
  if (has_shape(object, &array_shape) && removed & ATTR_WRITABLE) {
    array_freeze_plain(object);
    return true;
  }
  if (is_array(object)) {
    array_make_sparse(object, removed & ATTR_WRITABLE);
    if (removed & ATTR_WRITABLE) object_reroot(object, shape_of(object)->proto, SHAPE_FIXED_LENGTH);
  }
  own_restrict(object, removed);
  return true;
}

bool rt_lacks_plainly(Value object, int64_t attrs) {
  Shape *shape = shape_of(object);
  if (may_be_exotic(object) && !is_array(object)) return false;
  if (is_array(object) && attrs & ATTR_WRITABLE && !(shape->flags & SHAPE_FIXED_LENGTH)) return false;
  if (shape->flags & SHAPE_DICTIONARY) {
    if (is_array(object) && as_array(object)->elements) return true;
    FOR_EACH_ENTRY(entry, table_of(object)) {
      if (entry->attrs & attrs) return false;
    }
  }
  for (; shape->count > 0; shape = shape->parent) {
    if (shape->attrs & attrs) return false;
  }
  return true;
}

void throw_failed_set(Value object, Key key) {
  rt_call2(HOOK(throwFailedSet), UNDEFINED, object, key);
  __builtin_unreachable();
}
