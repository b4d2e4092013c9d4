// Bound functions (ECMA-262, 10.4.1). One is a closure whose environment holds what was bound.
#include "generated/intrinsics/function.h"
#include "object/shape.h"
#include "text/text.h"

// The name is the target's; "bound " is put before it when the property is first read.
enum { TARGET, SELF, LENGTH, NAME, FIRST_ARGUMENT };

static const Value *bindings_of(Value bound) { return as_storage(as_function(bound)->env)->items; }

// rt_call or rt_construct.
typedef Value Invoker(Value callee, Value self, int argc, const Value *argv);

static Value forward(Invoker *invoke, Value bound, Value self, int argc, Value a0, Value a1, Value a2) {
  const Value *more = rt_arguments, *bindings = bindings_of(bound), first[] = {a0, a1, a2};
  int bound_count = storage_capacity(as_function(bound)->env) - FIRST_ARGUMENT;
  check_stack_room(bound_count + argc);
  Value argv[bound_count + argc + 1];
  for (int i = 0; i < bound_count; i++) argv[i] = bindings[FIRST_ARGUMENT + i];
  for (int i = 0; i < argc; i++) argv[bound_count + i] = i < 3 ? first[i] : more[i];
  return invoke(bindings[TARGET], self, bound_count + argc, argv);
}

static Value call_bound(Value bound, UNUSED Value self, int argc, Value a0, Value a1, Value a2) {
  CHECK_STACK();
  const Value *bindings = bindings_of(bound);
  if (storage_capacity(as_function(bound)->env) > FIRST_ARGUMENT)
    return forward(rt_call, bound, bindings[SELF], argc, a0, a1, a2);
  return as_function(bindings[TARGET])->code->call(bindings[TARGET], bindings[SELF], argc, a0, a1, a2);
}

static Value construct_bound(Value bound, Value new_target, int argc, Value a0, Value a1, Value a2) {
  return forward(rt_construct, bound, new_target == bound ? bindings_of(bound)[TARGET] : new_target, argc, a0, a1, a2);
}

static const Code bound_code = {.call = call_bound, .flags = CODE_FLAG_BOUND | CODE_FLAG_STRICT};
static const Code bound_constructor_code = {
    .call = call_bound, .construct = construct_bound, .flags = CODE_FLAG_BOUND | CODE_FLAG_STRICT};

static double length_of(Value target) {
  Descriptor found;
  if (!object_get_own(target, ATOM(length), &found)) return 0;
  Value length = rt_get(target, ATOM(length), NULL);
  return is_number(length) ? __builtin_trunc(unbox_number(length)) : 0;
}

Value rt_bind_function(Value target, Value self, Value list) {
  const Code *code = as_function(target)->code;
  uint32_t count = as_array(list)->length;
  Value proto = rt_get_prototype(target);
  // Reading these would give a function that has no properties yet all of them.
  bool untouched = shape_of(target) == &function_shapes[0] && !(code->flags & CODE_FLAG_BOUND);
  double length = untouched ? code->length : length_of(target);
  Value name = untouched ? (Value)code->name : rt_get(target, ATOM(name), NULL);

  Value env = rt_new_values(FIRST_ARGUMENT + count, target), *bindings = as_storage(env)->items;
  bindings[SELF] = self;
  bindings[LENGTH] = box_number(length > count ? length - count : 0);
  bindings[NAME] = name;
  for (uint32_t i = 0; i < count; i++) bindings[FIRST_ARGUMENT + i] = dense_element(list, i);
  Value bound = new_closure(code->construct ? &bound_constructor_code : &bound_code, env);
  if (proto != BUILTIN(FunctionPrototype)) object_reroot(bound, proto, 0);
  return bound;
}

void bound_add_own_properties(Value bound) {
  Value name = rt_string_from_c("bound ");
  if (is_string(bindings_of(bound)[NAME])) name = rt_concat(name, bindings_of(bound)[NAME]);
  own_add(bound, ATOM(length), bindings_of(bound)[LENGTH], ATTR_CONFIGURABLE);
  own_add(bound, ATOM(name), name, ATTR_CONFIGURABLE);
}

Value rt_bound_target(Value callable) {
  return as_function(callable)->code->flags & CODE_FLAG_BOUND ? bindings_of(callable)[TARGET] : UNDEFINED;
}
