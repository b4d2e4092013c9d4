// Makes RegExp objects and the results of `exec`. The first of each sort is built a property at a time, and
// the rest are copies of it.
#include "object/shape.h"
#include "text/regexp/matcher.h"

ROOT static Value model_regexp, model_result;

// The properties of an object with internal slots are in its overflow storage, in order.
enum { REGEXP_LAST_INDEX };
enum { RESULT_INDEX, RESULT_INPUT, RESULT_GROUPS, RESULT_PROPERTIES };

COLD static void make_model_regexp(void) {
  Value model = rt_create_with_slots(KIND_REG_EXP, BUILTIN(RegExpPrototype), 1);
  rt_define_data(model, ATOM(lastIndex), box_int32(0), ATTR_WRITABLE);
  model_regexp = model;
}

Value rt_new_reg_exp(Value pattern) {
  if (unlikely(!model_regexp)) make_model_regexp();
  Value properties = rt_new_values(1, box_int32(0)), regexp = object_allocate(shape_of(model_regexp));
  as_object(regexp)->fields[0] = properties;
  rt_set_slot(regexp, 0, pattern);
  return regexp;
}

COLD static void make_model_result(void) {
  Value model = new_empty_array(KIND_ARRAY_ANY);
  rt_define_data(model, ATOM(index), UNDEFINED, ATTR_DEFAULT);
  rt_define_data(model, ATOM(input), UNDEFINED, ATTR_DEFAULT);
  rt_define_data(model, ATOM(groups), UNDEFINED, ATTR_DEFAULT);
  model_result = model;
}

Value rt_match_result(void) {
  if (unlikely(!model_result)) make_model_result();
  int64_t count = rt_capture_count();
  Value elements = rt_new_values(count, UNDEFINED);
  for (int64_t i = 0; i < count; i++) rt_set_item(elements, i, rt_capture_text(i));
  Value properties = rt_new_values(RESULT_PROPERTIES, UNDEFINED);
  rt_set_item(properties, RESULT_INDEX, box_int32(rt_capture_start(0)));
  rt_set_item(properties, RESULT_INPUT, rt_matched_subject());
  Array *result = gc_allocate_small(sizeof(Array));
  *result =
      (Array){{HEADER(shape_of(model_result), KIND_ARRAY_ANY)}, properties, as_storage(elements)->items, count, count};
  return (Value)result;
}

Value rt_groups_like(Value model, Value captures, Value result) {
  Value groups = object_allocate(shape_of(model));
  as_object(groups)->fields[0] = UNDEFINED;
  for (uint32_t i = 0; i < as_array(captures)->length; i += 2) {
    Value text = dense_element(result, unbox_int(dense_element(captures, i + 1)));
    if (text != UNDEFINED) as_object(groups)->fields[unbox_int(dense_element(captures, i))] = text;
  }
  return groups;
}

// Protects a property of a built-in, if it is still what the library declared.
COLD static bool protect_original(Cache *protector, Value holder, Key key) {
  const BuiltinProperty *original = ((Builtin *)holder)->properties;
  while (original->key != key) original++;
  return original->attrs & ATTR_ACCESSOR ? rt_protect_getter(protector, holder, key, original->value)
                                         : rt_protect_value(protector, holder, key, original->value, NULL);
}

#define IS_ORIGINAL(holder, key)                                                                                       \
  ({                                                                                                                   \
    static Cache protector;                                                                                            \
    likely(is_protected(&protector)) || protect_original(&protector, holder, key);                                     \
  })

bool rt_is_plain_reg_exp(Value value) {
  if (!model_regexp || !has_shape(value, shape_of(model_regexp))) return false;
  Value proto = BUILTIN(RegExpPrototype);
  return is_number(rt_item(as_object(value)->fields[0], REGEXP_LAST_INDEX)) && IS_ORIGINAL(proto, ATOM(exec)) &&
         IS_ORIGINAL(proto, ATOM(flags)) && IS_ORIGINAL(proto, ATOM(hasIndices)) && IS_ORIGINAL(proto, ATOM(global)) &&
         IS_ORIGINAL(proto, ATOM(ignoreCase)) && IS_ORIGINAL(proto, ATOM(multiline)) &&
         IS_ORIGINAL(proto, ATOM(dotAll)) && IS_ORIGINAL(proto, ATOM(unicode)) &&
         IS_ORIGINAL(proto, ATOM(unicodeSets)) && IS_ORIGINAL(proto, ATOM(sticky)) &&
         IS_ORIGINAL(proto, ATOM(constructor)) && IS_ORIGINAL(proto, SYMBOL(match)) &&
         IS_ORIGINAL(BUILTIN(RegExpConstructor), SYMBOL(species));
}

int64_t rt_pattern_hash(Value source) { return string_hash(source) >> 1; }
