// An add-on's functions and classes, and its calls of the program's.
#include "addon/addon.h"
#include "generated/intrinsics/function.h"

#define STATIC_ATTRIBUTE (1 << 10)

// The collector finds the values here, since this is on the stack.
struct CallInfo {
  Value self, new_target, args;
  void *data;
};

// A function is known by a finalizer that runs nothing, with the callback for its hint.
static Value describe_function(Env *env, Value function, Callback *callback, void *data) {
  return box_address(finalizer_attach(env, function, NULL, data, (void *)callback));
}

Value function_create(Env *env, Callback *callback, void *data, Value name, Value owner) {
  Value box = new_empty_array(KIND_ARRAY_ANY);
  rt_append(box, describe_function(env, box, callback, data));
  return HOST(createFunction, box, name, owner);
}

Value rt_call_addon(int64_t address, Value self, Value new_target, Value args) {
  const Finalizer *function = (const Finalizer *)address;
  CallInfo info = {rt_coerce_this(self), new_target, args, function->data};
  Value result = UNDEFINED;
  VISIT(function->env, {
    Handle handle = ((Callback *)function->hint)(function->env, &info);
    if (handle && !addon_exception) result = value_of(handle);
  });
  return result;
}

Status napi_get_cb_info(Env *env, const CallInfo *info, size_t *count, Handle *args, Handle *self, void **data) {
  REQUIRE_GIVEN(info && (count || !args));
  size_t given = as_array(info->args)->length;
  for (size_t i = 0; args && i < *count; i++)
    args[i] = handle_for(i < given ? dense_element(info->args, i) : UNDEFINED);
  if (count) *count = given;
  if (data) *data = info->data;
  return give(env, self, info->self);
}

Status napi_get_new_target(Env *env, const CallInfo *info, Handle *result) {
  REQUIRE_GIVEN(info && result);
  *result = info->new_target == UNDEFINED ? 0 : handle_for(info->new_target);
  return report(env, OK);
}

Status napi_create_function(Env *env, const char *name, size_t length, Callback *callback, void *data, Handle *result) {
  RUNS_JAVASCRIPT();
  REQUIRE_GIVEN(callback && result);
  return give(env, result, function_create(env, callback, data, text_from_utf8(name, name ? length : 0), UNDEFINED));
}

Status napi_define_class(Env *env, const char *name, size_t length, Callback *callback, void *data, size_t count,
                         const Property *properties, Handle *result) {
  RUNS_JAVASCRIPT();
  REQUIRE_GIVEN(name && callback && result && (count == 0 || properties));
  Value class = function_create(env, callback, data, text_from_utf8(name, length), UNDEFINED);
  Value proto = rt_get(class, ATOM(prototype), NULL);
  // V8 adds `constructor` after the methods.
  object_delete(proto, ATOM(constructor));
  for (const Property *each = properties; each < properties + count; each++) {
    bool is_static = each->attributes & STATIC_ATTRIBUTE;
    Status status = define_property(env, is_static ? class : proto, each, is_static ? UNDEFINED : class);
    if (status != OK) return status;
  }
  rt_define_data(proto, ATOM(constructor), class, ATTR_HIDDEN);
  return give(env, result, class);
}

static Value list_arguments(size_t count, const Handle *args) {
  Value list = array_allocate(KIND_ARRAY_ANY, count);
  for (size_t i = 0; i < count; i++) rt_append(list, value_of(args[i]));
  return list;
}

Status napi_call_function(Env *env, Handle self, Handle callee, size_t count, const Handle *args, Handle *result) {
  RUNS_JAVASCRIPT();
  REQUIRE_GIVEN(self && callee && (count == 0 || args) && is_callable(value_of(callee)));
  Value list = list_arguments(count, args);
  return give(env, result, rt_apply(value_of(callee), value_of(self), list));
}

Status napi_new_instance(Env *env, Handle callee, size_t count, const Handle *args, Handle *result) {
  RUNS_JAVASCRIPT();
  REQUIRE_GIVEN(callee && result && (count == 0 || args) && is_callable(value_of(callee)));
  Value list = list_arguments(count, args);
  return give(env, result, HOST(construct, value_of(callee), list));
}

Status napi_instanceof(Env *env, Handle value, Handle class, bool *result) {
  RUNS_JAVASCRIPT();
  REQUIRE_GIVEN(value && class && result);
  *result = false;
  if (!is_callable(value_of(class))) {
    throw_coded(env, ERROR_TYPE_TYPE, "ERR_NAPI_CONS_FUNCTION", "Constructor must be a function");
    return report(env, FUNCTION_EXPECTED);
  }
  *result = rt_instance_of(value_of(value), value_of(class));
  return report(env, OK);
}
