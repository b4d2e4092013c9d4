// The properties of objects.
#include "addon/addon.h"

// Declares `object`, which is the handle's value or a wrapper of it.
#define TAKE_OBJECT(handle)                                                                                            \
  RUNS_JAVASCRIPT();                                                                                                   \
  REQUIRE_GIVEN(handle);                                                                                               \
  if (is_nullish(value_of(handle))) return refuse_nullish(env);                                                        \
  Value object = is_object(value_of(handle)) ? value_of(handle) : HOST(toObject, value_of(handle))

static Status refuse_nullish(Env *env) {
  throw_coded(env, ERROR_TYPE_TYPE, NULL, "Cannot convert undefined or null to object");
  return report(env, OBJECT_EXPECTED);
}

static bool is_name(Value value) { return is_string(value) || is_symbol(value); }

// For each way in which a key can be given.
#define DEFINE_ACCESSORS(suffix, Type, is_given, key)                                                                  \
  Status napi_get_##suffix(Env *env, Handle target, Type given, Handle *result) {                                      \
    TAKE_OBJECT(target);                                                                                               \
    REQUIRE_GIVEN((is_given) && result);                                                                               \
    return give(env, result, rt_get_element(object, key));                                                             \
  }                                                                                                                    \
  Status napi_set_##suffix(Env *env, Handle target, Type given, Handle value) {                                        \
    TAKE_OBJECT(target);                                                                                               \
    REQUIRE_GIVEN((is_given) && value);                                                                                \
    Value name = key;                                                                                                  \
    rt_set_element_sloppy(object, name, value_of(value));                                                              \
    return report(env, OK);                                                                                            \
  }                                                                                                                    \
  Status napi_has_##suffix(Env *env, Handle target, Type given, bool *result) {                                        \
    TAKE_OBJECT(target);                                                                                               \
    REQUIRE_GIVEN((is_given) && result);                                                                               \
    *result = rt_has_property(object, key);                                                                            \
    return report(env, OK);                                                                                            \
  }
DEFINE_ACCESSORS(property, Handle, given, value_of(given))
DEFINE_ACCESSORS(named_property, const char *, given, rt_string_from_c(given))
DEFINE_ACCESSORS(element, uint32_t, true, box_int(given))

static Status delete_key(Env *env, Handle target, Value key, bool *result) {
  TAKE_OBJECT(target);
  bool is_gone = object_delete(object, to_key(key));
  if (result) *result = is_gone;
  return report(env, OK);
}

Status napi_delete_property(Env *env, Handle target, Handle key, bool *result) {
  REQUIRE_GIVEN(key);
  return delete_key(env, target, value_of(key), result);
}

Status napi_delete_element(Env *env, Handle target, uint32_t index, bool *result) {
  return delete_key(env, target, box_int(index), result);
}

Status napi_has_own_property(Env *env, Handle target, Handle key, bool *result) {
  TAKE_OBJECT(target);
  REQUIRE_GIVEN(key && result);
  REQUIRE(is_name(value_of(key)), NAME_EXPECTED);
  Descriptor found;
  *result = object_get_own(object, to_key(value_of(key)), &found);
  return report(env, OK);
}

Status napi_get_prototype(Env *env, Handle target, Handle *result) {
  TAKE_OBJECT(target);
  REQUIRE_GIVEN(result);
  return give(env, result, rt_get_prototype(object));
}

Status node_api_set_prototype(Env *env, Handle target, Handle proto) {
  TAKE_OBJECT(target);
  REQUIRE_GIVEN(proto && (is_object(value_of(proto)) || value_of(proto) == NULL_VALUE));
  return report(env, rt_set_prototype(object, value_of(proto)) ? OK : GENERIC_FAILURE);
}

Status napi_get_all_property_names(Env *env, Handle target, unsigned is_own_only, int filter, unsigned indices_are_text,
                                   Handle *result) {
  TAKE_OBJECT(target);
  REQUIRE_GIVEN(result && is_own_only <= 1 && indices_are_text <= 1);
  return give(env, result,
              HOST(listKeys, object, box_bool(is_own_only), box_int32(filter), box_bool(indices_are_text)));
}

Status napi_get_property_names(Env *env, Handle target, Handle *result) {
  enum { SKIPS_SYMBOLS = 16 };
  return napi_get_all_property_names(env, target, false, ATTR_ENUMERABLE | SKIPS_SYMBOLS, true, result);
}

Status napi_object_freeze(Env *env, Handle target) {
  TAKE_OBJECT(target);
  HOST(freeze, object);
  return report(env, OK);
}

Status napi_object_seal(Env *env, Handle target) {
  TAKE_OBJECT(target);
  HOST(seal, object);
  return report(env, OK);
}

// Node-API's three attributes have the same bits as the runtime's.
Status define_property(Env *env, Value target, const Property *property, Value owner) {
  REQUIRE_GIVEN(property->utf8_name || property->name);
  Value name = property->utf8_name ? rt_string_from_c(property->utf8_name) : value_of(property->name);
  REQUIRE(is_name(name), NAME_EXPECTED);
  Value nameless = rt_string_from_c("");
  Descriptor wanted = data_descriptor(UNDEFINED, property->attributes & ATTR_DEFAULT);
  if (property->getter || property->setter) {
    wanted.flags = (property->attributes & (ATTR_ENUMERABLE | ATTR_CONFIGURABLE)) | ATTR_HAS_ACCESSOR;
    if (property->getter) wanted.getter = function_create(env, property->getter, property->data, nameless, UNDEFINED);
    if (property->setter) wanted.setter = function_create(env, property->setter, property->data, nameless, UNDEFINED);
  } else if (property->method) {
    Value shown = owner != UNDEFINED && is_string(name) ? name : nameless;
    wanted.value = function_create(env, property->method, property->data, shown, owner);
  } else if (property->value) {
    wanted.value = value_of(property->value);
  }
  return report(env, object_define(target, to_key(name), &wanted) ? OK : INVALID_ARGUMENT);
}

Status napi_define_properties(Env *env, Handle target, size_t count, const Property *properties) {
  TAKE_OBJECT(target);
  REQUIRE_GIVEN(count == 0 || properties);
  for (size_t i = 0; i < count; i++) {
    Status status = define_property(env, object, &properties[i], UNDEFINED);
    if (status != OK) return status;
  }
  return report(env, OK);
}
