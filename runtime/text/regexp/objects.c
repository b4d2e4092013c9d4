// Makes RegExp objects and the results of `exec`. The first of each sort is built a property at a time, and
// the rest are copies of it.
#include "object/original.h"
#include "object/shape.h"
#include "text/regexp/matcher.h"

ROOT static Value model_regexp, model_result;

// The properties of an object with internal slots are in its overflow storage, in order.
enum { REGEXP_LAST_INDEX };
enum { RESULT_INDEX, RESULT_INPUT, RESULT_GROUPS, RESULT_PROPERTIES };

// The slots in stdlib/es/regexp/instance.ts.
enum { SLOT_PATTERN, SLOT_MATCHER, SLOT_COUNT };

COLD static void make_model_regexp(void) {
  Value model = rt_create_with_slots(KIND_REG_EXP, BUILTIN(RegExpPrototype), SLOT_COUNT);
  rt_define_data(model, ATOM(lastIndex), box_int32(0), ATTR_WRITABLE);
  model_regexp = model;
}

// The two cells are one allocation.
Value rt_new_reg_exp(Value pattern, Value matcher) {
  enum { WORDS = 2 + SLOT_COUNT };
  if (unlikely(!model_regexp)) make_model_regexp();
  Object *regexp = gc_allocate_small((WORDS + 2) * sizeof(Value));
  Storage *properties = (Storage *)((Value *)regexp + WORDS);
  properties->header.word = STORAGE_HEADER(1, KIND_VALUES);
  properties->items[REGEXP_LAST_INDEX] = box_int32(0);
  regexp->header.word = HEADER(shape_of(model_regexp), KIND_REG_EXP);
  regexp->fields[0] = (Value)properties;
  regexp->fields[1 + SLOT_PATTERN] = pattern;
  regexp->fields[1 + SLOT_MATCHER] = matcher;
  return (Value)regexp;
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
  store_captures(elements);
  Array *result = gc_allocate_small(sizeof(Array) + (1 + RESULT_PROPERTIES) * sizeof(Value));
  Storage *properties = (Storage *)(result + 1);
  properties->header.word = STORAGE_HEADER(RESULT_PROPERTIES, KIND_VALUES);
  properties->items[RESULT_INDEX] = box_int32(rt_capture_start(0));
  properties->items[RESULT_INPUT] = rt_matched_subject();
  properties->items[RESULT_GROUPS] = UNDEFINED;
  *result = (Array){
      {HEADER(shape_of(model_result), KIND_ARRAY_ANY)}, (Value)properties, as_storage(elements)->items, count, count};
  return (Value)result;
}

void rt_set_result_groups(Value result, Value groups) {
  rt_set_item(as_array(result)->overflow, RESULT_GROUPS, groups);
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

__attribute__((noinline)) static bool protect_methods(void) {
  Value proto = BUILTIN(RegExpPrototype);
  const Key keys[] = {ATOM(exec),        ATOM(flags),     ATOM(hasIndices),  ATOM(global),
                      ATOM(ignoreCase),  ATOM(multiline), ATOM(dotAll),      ATOM(unicode),
                      ATOM(unicodeSets), ATOM(sticky),    ATOM(constructor), SYMBOL(match),
                      SYMBOL(matchAll),  SYMBOL(replace), SYMBOL(search),    SYMBOL(split)};
  static Cache protectors[sizeof keys / sizeof *keys];
  for (size_t i = 0; i < sizeof keys / sizeof *keys; i++) {
    if (!is_protected(&protectors[i]) && !protect_original(&protectors[i], proto, keys[i])) return false;
  }
  return IS_ORIGINAL(BUILTIN(RegExpConstructor), SYMBOL(species));
}

INLINE Value *last_index_of(Value regexp) {
  return &as_storage(as_object(regexp)->fields[0])->items[REGEXP_LAST_INDEX];
}

INLINE bool is_plain_regexp(Value value) {
  static uint64_t checked_at;
  return model_regexp && has_shape(value, shape_of(model_regexp)) && is_number(*last_index_of(value)) &&
         STILL_HOLDS(checked_at, protect_methods());
}

bool rt_is_plain_reg_exp(Value value) { return is_plain_regexp(value); }

int64_t rt_try_match(Value regexp, Value text) {
  if (!is_plain_regexp(regexp) || !is_string(text) || rt_slot(regexp, SLOT_MATCHER) == UNDEFINED) return -1;
  Value matcher = rt_slot(regexp, SLOT_MATCHER), last_index = *last_index_of(regexp);
  if (!((const Matcher *)matcher)->uses_last_index) return rt_match(matcher, text, 0) >= 0;
  if (!is_int(last_index) || (uint64_t)unbox_int(last_index) > string_length(text)) return -1;
  int64_t end = rt_match(matcher, text, unbox_int(last_index));
  *last_index_of(regexp) = box_int32(end < 0 ? 0 : end);
  return end >= 0;
}

void rt_reset_last_index(Value regexp) { *last_index_of(regexp) = box_int32(0); }

int64_t rt_pattern_hash(Value source) { return string_hash(source) >> 1; }
