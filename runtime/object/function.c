// Closures, calls and construction.
#include "generated/intrinsics/function.h"
#include "generated/intrinsics/convert.h"
#include "object/cache.h"
#include "object/ways.h"
#include "text/text.h"

const Value *rt_arguments;
ROOT Value rt_new_target = UNDEFINED;

Value rt_new_closure(const Code *code, Value env) { return new_closure(code, env); }

Value rt_new_env(int count, Value parent) {
  Value env = rt_new_values(count, HOLE);
  as_storage(env)->items[0] = parent;
  return env;
}

void function_add_own_properties(Value function) {
  const Code *code = as_function(function)->code;
  if (code->flags & CODE_FLAG_BOUND) return bound_add_own_properties(function);
  own_add(function, ATOM(length), box_int32(code->length), ATTR_CONFIGURABLE);
  own_add(function, ATOM(name), (Value)code->name, ATTR_CONFIGURABLE);
  if (!(code->flags & CODE_FLAG_HAS_PROTOTYPE)) return;
  Value proto;
  if (code->flags & CODE_FLAG_GENERATOR) {
    proto = rt_create_object(code->flags & CODE_FLAG_ASYNC ? BUILTIN(AsyncGeneratorPrototype)
                                                           : BUILTIN(GeneratorPrototype));
  } else {
    proto = rt_create_object(BUILTIN(ObjectPrototype));
    own_add(proto, ATOM(constructor), function, ATTR_HIDDEN);
  }
  own_add(function, ATOM(prototype), proto, ATTR_WRITABLE);
}

void throw_misused(Misuse misuse, Value value, const void *return_address) {
  rt_throw(rt_call3(HOOK(misuseError), UNDEFINED, box_int32(misuse), value, position_of_call(return_address)));
}

// These two are inlined, so the return address is that of the runtime function that the program called.
INLINE Entry *construct_entry(Value callee) {
  if (unlikely(!rt_is_constructor(callee))) throw_misused(MISUSE_CONSTRUCT, callee, __builtin_return_address(0));
  return as_function(callee)->code->construct;
}

INLINE Entry *call_entry(Value callee) {
  if (unlikely(!is_callable(callee))) throw_misused(MISUSE_CALL, callee, __builtin_return_address(0));
  return as_function(callee)->code->call;
}

Value rt_call0(Value callee, Value self) {
  return call_entry(callee)(callee, self, 0, UNDEFINED, UNDEFINED, UNDEFINED);
}
Value rt_call1(Value callee, Value self, Value a0) {
  return call_entry(callee)(callee, self, 1, a0, UNDEFINED, UNDEFINED);
}
Value rt_call2(Value callee, Value self, Value a0, Value a1) {
  return call_entry(callee)(callee, self, 2, a0, a1, UNDEFINED);
}
Value rt_call3(Value callee, Value self, Value a0, Value a1, Value a2) {
  return call_entry(callee)(callee, self, 3, a0, a1, a2);
}

// These two take what generated code finds to be no plain function, or does not look at.
Value rt_call_other(Value callee, Value self, int argc, Value a0, Value a1, Value a2) {
  return call_entry(callee)(callee, self, argc, a0, a1, a2);
}

Value rt_construct_other(Value callee, Value new_target, int argc, Value a0, Value a1, Value a2) {
  return construct_entry(callee)(callee, new_target, argc, a0, a1, a2);
}

INLINE Value enter(Entry *entry, Value callee, Value self, int argc, const Value *argv) {
  rt_arguments = argv;
  return entry(callee, self, argc, argc > 0 ? argv[0] : UNDEFINED, argc > 1 ? argv[1] : UNDEFINED,
               argc > 2 ? argv[2] : UNDEFINED);
}

Value rt_call(Value callee, Value self, int argc, const Value *argv) {
  return enter(call_entry(callee), callee, self, argc, argv);
}

bool rt_is_constructor(Value value) { return is_callable(value) && as_function(value)->code->construct; }

Value rt_construct(Value callee, Value new_target, int argc, const Value *argv) {
  return enter(construct_entry(callee), callee, new_target, argc, argv);
}

INLINE Value listed_argument(Value list, uint32_t index) {
  Value item = index < as_array(list)->length ? dense_element(list, index) : HOLE;
  return item == HOLE ? UNDEFINED : item;
}

__attribute__((noinline)) static Value with_long_list(Entry *entry, Value callee, Value self, Value list) {
  uint32_t count = as_array(list)->length;
  check_stack_room(count);
  Value argv[count];
  for (uint32_t i = 0; i < count; i++) argv[i] = listed_argument(list, i);
  return enter(entry, callee, self, count, argv);
}

INLINE Value with_list(Entry *entry, Value callee, Value self, Value list) {
  uint32_t count = as_array(list)->length;
  if (count > 3) return with_long_list(entry, callee, self, list);
  return entry(callee, self, count, listed_argument(list, 0), listed_argument(list, 1), listed_argument(list, 2));
}

Value rt_call_many(Value callee, Value self, Value a0, Value a1, Value a2, Value more) {
  uint32_t count = 3 + as_array(more)->length;
  check_stack_room(count);
  Value argv[count];
  for (uint32_t i = 3; i < count; i++) argv[i] = dense_element(more, i - 3);
  rt_arguments = argv;
  return call_entry(callee)(callee, self, count, a0, a1, a2);
}

Value rt_apply(Value callee, Value self, Value list) { return with_list(call_entry(callee), callee, self, list); }
Value rt_construct_with_list(Value callee, Value new_target, Value list) {
  return with_list(construct_entry(callee), callee, new_target, list);
}

Value rt_rest_arguments(int from, int argc, Value a0, Value a1, Value a2, const Value *more) {
  if (argc <= from) return new_empty_array(KIND_ARRAY_ANY);
  unsigned count = argc - from;
  bool is_short = count < MAX_SMALL_BYTES / sizeof(Value) / 2;
  Value rest = is_short ? allocate_array(KIND_ARRAY_ANY, count) : array_allocate(KIND_ARRAY_ANY, count);
  Value *next = as_array(rest)->elements;
  as_array(rest)->length = count;
  if (from <= 0) *next++ = a0;
  if (from <= 1 && argc > 1) *next++ = a1;
  if (from <= 2 && argc > 2) *next++ = a2;
  for (int i = from > 3 ? from : 3; i < argc; i++) *next++ = more[i];
  return rest;
}

static unsigned instance_words(Value constructor) {
  unsigned fields = 0;
  if (has_kind(constructor, KIND_FUNCTION) && as_function(constructor)->code->instance_shape) {
    return as_function(constructor)->code->instance_shape->words;
  }
  for (; has_kind(constructor, KIND_FUNCTION); constructor = shape_of(constructor)->proto)
    fields += as_function(constructor)->code->field_count;
  return 1 + (fields == 0 ? 4 : fields < MAX_INLINE_FIELDS ? fields : MAX_INLINE_FIELDS);
}

#define FIELDS_A_STEP 4
#define MAX_GROWN_CAPACITY 48

// Once one in four instances overflows, later ones get more fields. Each step asks for more evidence than the last.
// Only instances of the predicted size can take a typed shape, so that is given up for three in four.
void note_overflow(const Shape *shape) {
  if (shape->proto == NULL_VALUE) return;
  Shape *watched = shape_of(shape->proto);
  bool is_current = watched->owner && watched->twin->words == shape->words;
  if (!is_current || shape->capacity + FIELDS_A_STEP > MAX_GROWN_CAPACITY) return;
  if (++watched->overflows < 8 << watched->added_fields / FIELDS_A_STEP) return;
  bool is_typed = has_kind(watched->owner, KIND_FUNCTION) && as_function(watched->owner)->code->instance_shape;
  if (watched->overflows * 4 >= watched->births * (is_typed && !watched->added_fields ? 3 : 1)) {
    watched->added_fields += FIELDS_A_STEP;
    watched->owner = 0;
  }
  watched->births = watched->overflows = 0;
}

INLINE Value prototype_property(Value constructor) {
  static Cache ways[COUNT_WAYS];
  Cache *way = way_of(constructor, ways);
  if (likely(way->first.shape == header_of(constructor)->shape)) {
    if (likely(way->first.access == OVERFLOW_BOXED))
      return rt_item(as_function(constructor)->overflow, way->first.index);
    if (way->first.access == CONSTANT) return way->first.value;
  }
  return rt_get(constructor, ATOM(prototype), way);
}

// It runs no code for a function, whose `prototype` is never an accessor.
Value rt_prototype_property(Value constructor) { return prototype_property(constructor); }

// A class with no parent has the hole for one.
Value rt_define_class(Value constructor, Value parent) {
  return rt_call2(HOOK(defineClass), UNDEFINED, constructor, parent == HOLE ? constructor : parent);
}

__attribute__((noinline)) static Value create_this_slowly(Value new_target, Value proto) {
  if (unlikely(!is_object(proto))) {
    rt_call1(HOOK(requireRealm), UNDEFINED, new_target);
    proto = BUILTIN(ObjectPrototype);
  }
  object_make_prototype(proto);
  unsigned words = instance_words(new_target), added = shape_of(proto)->added_fields;
  if (words + added <= 1 + MAX_INLINE_FIELDS) words += added;
  Value object = rt_create_with_slots(KIND_OBJECT, proto, words - 2);
  Shape *watched = shape_of(proto);
  if (watched->twin == shape_of(object)) {
    watched->owner = new_target;
    gc_remember_outside(&watched->owner);
  }
  return object;
}

// The shape of a prototype keeps the root for its instances, and the constructor whose size that root has.
Value rt_create_this(Value new_target) {
  Value proto = prototype_property(new_target);
  Shape *watched = likely(is_cell(proto)) ? shape_of(proto) : &number_shape;
  if (unlikely(watched->owner != new_target || !(watched->flags & SHAPE_WATCHED)))
    return create_this_slowly(new_target, proto);
  watched->births += watched->births < UINT16_MAX;
  return allocate_object(watched->twin);
}

bool rt_claim_shape(Shape *typed, Value constructor) {
  if (typed->owner) return false;
  Value proto = prototype_property(constructor);
  if (!is_object(proto)) return false;
  object_make_prototype(proto);
  typed->proto = proto;
  typed->owner = constructor;
  gc_remember_outside(&typed->proto);
  gc_remember_outside(&typed->owner);
  shape_boxed(typed);
  return true;
}

Value rt_finish_instance(Value object, Value constructor) {
  Shape *typed = as_function(constructor)->code->instance_shape;
  if (!typed) return object;
  if (!typed->owner) rt_claim_shape(typed, constructor);
  if (shape_of(object) == typed->twin) object_take_typed_shape(object, typed);
  return object;
}

Value rt_end_construction(Value callee, Value self, Value result) {
  return is_object(result) && result != self ? result : rt_finish_instance(self, callee);
}

Value rt_construct_ordinary(Value callee, Value new_target, int argc, Value a0, Value a1, Value a2) {
  const Code *code = as_function(callee)->code;
  const Value *more = rt_arguments;
  Value self = rt_create_this(new_target);
  rt_arguments = more;
  if (code->flags & CODE_FLAG_USES_NEW_TARGET) rt_new_target = new_target;
  return rt_end_construction(callee, self, code->call(callee, self, argc, a0, a1, a2));
}

Value rt_call_class(Value callee, UNUSED Value self, UNUSED int argc, UNUSED Value a0, UNUSED Value a1,
                    UNUSED Value a2) {
  Value name = (Value)as_function(callee)->code->name;
  if (string_length(name) == 0) rt_throw_error(ERROR_TYPE_TYPE, "Class constructors cannot be invoked without 'new'");
  rt_throw_error(ERROR_TYPE_TYPE, "Class constructor %v cannot be invoked without 'new'", name);
}

Value rt_coerce_this(Value self) {
  return is_object(self) ? self : is_nullish(self) ? BUILTIN(globalObject) : rt_call1(HOOK(toObject), UNDEFINED, self);
}

Value rt_plain_list(Value value) {
  return has_shape(value, &arguments_shape) ? arguments_list(value) : rt_is_plain_array(value) ? value : UNDEFINED;
}

Value rt_code_name(Value callable) {
  const String *name = as_function(callable)->code->name;
  return name ? (Value)name : rt_string_from_c("");
}

// The build leaves a byte ahead of the units, which tells that they are there.
Value source_text(const SourceFile *source) {
  uint8_t *units = (uint8_t *)source->text->chars;
  if (source->packed && !units[-1]) {
    inflate_bytes(source->packed, units);
    units[-1] = true;
  }
  return (Value)source->text;
}

Value rt_function_source(Value callable) {
  const Code *code = as_function(callable)->code;
  bool has_text = code->source && !code->source->lines;
  return has_text ? rt_substring(source_text(code->source), code->start, code->end) : UNDEFINED;
}

Value rt_file_source(Value function) { return source_text(as_function(function)->code->source); }
bool rt_has_file_source(Value function) { return !as_function(function)->code->source->lines; }

int64_t rt_code_flags(Value function) { return as_function(function)->code->flags; }
