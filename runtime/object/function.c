// Closures, calls and construction.
#include "generated/intrinsics/function.h"
#include "object/shape.h"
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

INLINE Entry *call_entry(Value callee) {
  if (unlikely(!is_callable(callee))) rt_throw_error(ERROR_TYPE_TYPE, "%v is not a function", callee);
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
  if (!rt_is_constructor(callee)) rt_throw_error(ERROR_TYPE_TYPE, "%v is not a constructor", callee);
  return enter(as_function(callee)->code->construct, callee, new_target, argc, argv);
}

static Value with_list(Invoker *invoke, Value callee, Value self, Value list) {
  uint32_t count = as_array(list)->length;
  check_stack_room(count);
  Value argv[count + 1];
  for (uint32_t i = 0; i < count; i++) {
    Value item = dense_element(list, i);
    argv[i] = item == HOLE ? UNDEFINED : item;
  }
  return invoke(callee, self, count, argv);
}

Value rt_apply(Value callee, Value self, Value list) { return with_list(rt_call, callee, self, list); }
Value rt_construct_with_list(Value callee, Value new_target, Value list) {
  return with_list(rt_construct, callee, new_target, list);
}

Value rt_rest_arguments(int from, int argc, Value a0, Value a1, Value a2, const Value *more) {
  Value first[] = {a0, a1, a2}, rest = array_allocate(KIND_ARRAY_ANY, argc > from ? argc - from : 0);
  for (int i = from; i < argc; i++) as_array(rest)->elements[as_array(rest)->length++] = i < 3 ? first[i] : more[i];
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

Value rt_create_this(Value new_target) {
  Value proto = rt_get(new_target, ATOM(prototype), NULL);
  if (!is_object(proto)) proto = BUILTIN(ObjectPrototype);
  object_make_prototype(proto);
  Shape *watched = shape_of(proto);
  unsigned words = instance_words(new_target);
  if (!watched->twin || watched->twin->words != words) watched->twin = shape_root(proto, KIND_OBJECT, words, 0);
  return object_allocate(watched->twin);
}

// The first object that a constructor finishes with the predicted keys claims the typed shape for that
// constructor and that prototype.
static void claim_shape(Shape *typed, Value constructor, const Shape *actual) {
  if (actual->kind != KIND_OBJECT || actual->words != typed->words || actual->count != typed->count) return;
  typed->proto = actual->proto;
  typed->owner = constructor;
  gc_remember_outside(&typed->proto);
  gc_remember_outside(&typed->owner);
  shape_boxed(typed);
}

Value rt_finish_instance(Value object, Value constructor) {
  Shape *typed = as_function(constructor)->code->instance_shape;
  if (!typed) return object;
  if (!typed->owner) claim_shape(typed, constructor, shape_of(object));
  if (shape_of(object) != typed->twin) return object;
  Value *fields = as_object(object)->fields;
  for (unsigned i = 0; i < typed->count; i++) {
    if (typed->int_fields >> i & 1 ? !is_int(fields[i]) : typed->double_fields >> i & 1 && !is_number(fields[i]))
      return object;
  }
  for (unsigned i = 0; i < typed->count; i++) {
    if (typed->int_fields >> i & 1) fields[i] = unbox_int(fields[i]);
    if (typed->double_fields >> i & 1) fields[i] = bits_of_double(unbox_number(fields[i]));
  }
  set_shape(object, typed);
  return object;
}

Value rt_construct_ordinary(Value callee, Value new_target, int argc, Value a0, Value a1, Value a2) {
  const Code *code = as_function(callee)->code;
  const Value *more = rt_arguments;
  Value self = rt_create_this(new_target);
  rt_arguments = more;
  if (code->flags & CODE_FLAG_USES_NEW_TARGET) rt_new_target = new_target;
  Value result = code->call(callee, self, argc, a0, a1, a2);
  return is_object(result) ? result : rt_finish_instance(self, callee);
}

Value rt_call_class(Value callee, UNUSED Value self, UNUSED int argc, UNUSED Value a0, UNUSED Value a1,
                    UNUSED Value a2) {
  rt_throw_error(ERROR_TYPE_TYPE, "Class constructor %v cannot be invoked without 'new'",
                 (Value)as_function(callee)->code->name);
}

Value rt_coerce_this(Value self) {
  return is_object(self) ? self : is_nullish(self) ? BUILTIN(globalObject) : rt_call1(HOOK(toObject), UNDEFINED, self);
}

Value rt_plain_list(Value value) { return rt_is_plain_array(value) ? value : UNDEFINED; }

Value rt_code_name(Value callable) {
  const String *name = as_function(callable)->code->name;
  return name ? (Value)name : rt_string_from_c("");
}

Value rt_function_source(Value callable) {
  const Code *code = as_function(callable)->code;
  return code->source ? rt_substring((Value)code->source->text, code->start, code->end) : UNDEFINED;
}

int64_t rt_code_flags(Value function) { return as_function(function)->code->flags; }
