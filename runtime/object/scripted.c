// Objects whose internal methods are those of a ScriptedMethods in stdlib/es/proxy.
#include "generated/intrinsics/object.h"
#include "object/object.h"
#include "text/text.h"

enum { CODE_SLOT, METHODS_SLOT, SLOT_COUNT };

#define INVOKE(object, method, ...)                                                                                    \
  ({                                                                                                                   \
    static Cache site;                                                                                                 \
    Value args[] = {UNDEFINED, __VA_ARGS__}, methods = rt_slot(object, METHODS_SLOT);                                  \
    rt_call(rt_get(methods, method, &site), methods, sizeof args / sizeof *args - 1, args + 1);                        \
  })

// TypeScript sees keys as the specification does: an index is a string.
static Value visible(Key key) { return key_is_index(key) ? rt_int_to_string(key_index(key)) : key; }

static bool claims(UNUSED Value object, Key key) { return !key_is_private(key); }

static bool get_own(Value object, Key key, Descriptor *found) {
  int64_t flags = unbox_int(INVOKE(object, ATOM(getOwn), visible(key)));
  if (flags >= 0) *found = (Descriptor){rt_found_value(), rt_found_getter(), rt_found_setter(), flags};
  return flags >= 0;
}

static bool define(Value object, Key key, const Descriptor *wanted) {
  return INVOKE(object, ATOM(define), visible(key), wanted->value, wanted->getter, wanted->setter,
                box_int32(wanted->flags)) == TRUE_VALUE;
}

static bool remove_key(Value object, Key key) { return INVOKE(object, ATOM(delete), visible(key)) == TRUE_VALUE; }

static Value get(Value object, Key key, Value receiver) { return INVOKE(object, ATOM(get), visible(key), receiver); }

static bool set(Value object, Key key, Value value, Value receiver) {
  return INVOKE(object, ATOM(set), visible(key), value, receiver) == TRUE_VALUE;
}

static bool has(Value object, Key key) { return INVOKE(object, ATOM(has), visible(key)) == TRUE_VALUE; }

const Exotic scripted_exotic = {claims, get_own, define, remove_key, get, set, has, NULL};

Value scripted_own_keys(Value object) { return INVOKE(object, ATOM(ownKeys)); }
Value scripted_get_prototype(Value object) { return INVOKE(object, ATOM(getPrototype)); }
bool scripted_set_prototype(Value object, Value proto) {
  return INVOKE(object, ATOM(setPrototype), proto) == TRUE_VALUE;
}
bool scripted_is_extensible(Value object) { return INVOKE(object, ATOM(isExtensible)) == TRUE_VALUE; }
bool scripted_prevent_extensions(Value object) { return INVOKE(object, ATOM(preventExtensions)) == TRUE_VALUE; }

static Value call_proxy(Value proxy, Value self, int argc, Value a0, Value a1, Value a2) {
  return INVOKE(proxy, ATOM(apply), self, rt_rest_arguments(0, argc, a0, a1, a2, rt_arguments));
}

static Value construct_proxy(Value proxy, Value new_target, int argc, Value a0, Value a1, Value a2) {
  return INVOKE(proxy, ATOM(construct), new_target, rt_rest_arguments(0, argc, a0, a1, a2, rt_arguments));
}

static const Code proxy_code = {.call = call_proxy, .flags = CODE_FLAG_STRICT};
static const Code proxy_constructor_code = {
    .call = call_proxy, .construct = construct_proxy, .flags = CODE_FLAG_STRICT};

Value rt_create_proxy(Value target, Value methods) {
  Value proxy = rt_create_with_slots(is_callable(target) ? KIND_CALLABLE_PROXY : KIND_PROXY, NULL_VALUE, SLOT_COUNT);
  rt_set_slot(proxy, METHODS_SLOT, methods);
  if (is_callable(target))
    as_function(proxy)->code = as_function(target)->code->construct ? &proxy_constructor_code : &proxy_code;
  return proxy;
}
