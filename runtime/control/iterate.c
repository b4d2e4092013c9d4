// The iteration protocol, with a way round it for arrays that nobody could tell from it.
//
// An open iteration is a source, a `next` method and a position. For a plain array the source is the
// array itself and the method is the hole.
#include "control/coroutine.h"
#include "object/object.h"

static Cache iterator_protector, next_protector, return_protector;

bool rt_array_iteration_is_intact(void) {
  Value iterators = BUILTIN(ArrayIteratorPrototype);
  return (is_protected(&iterator_protector) ||
          rt_protect_value(&iterator_protector, BUILTIN(ArrayPrototype), SYMBOL(iterator), HOOK(arrayValues), NULL)) &&
         (is_protected(&next_protector) ||
          rt_protect_value(&next_protector, iterators, ATOM(next), HOOK(arrayIteratorNext), NULL)) &&
         (is_protected(&return_protector) ||
          rt_protect_value(&return_protector, iterators, ATOM(return), UNDEFINED, NULL));
}

bool rt_iterates_plainly(Value iterable) { return has_shape(iterable, &array_shape) && rt_array_iteration_is_intact(); }

Value rt_iteration_source(Value iterable, bool plainly) {
  if (plainly) return iterable;
  Value method = is_nullish(iterable) ? UNDEFINED : rt_get(iterable, SYMBOL(iterator), NULL);
  if (!is_callable(method)) throw_misused(MISUSE_ITERATE, iterable, __builtin_return_address(0));
  Value iterator = rt_call0(method, iterable);
  if (!is_object(iterator)) rt_throw_error(ERROR_TYPE_TYPE, "Result of the Symbol.iterator method is not an object");
  return iterator;
}

Value rt_iteration_method(Value source, bool plainly) { return plainly ? HOLE : rt_get(source, ATOM(next), NULL); }

// The next result object, or the hole at the end.
static Value step(Value iterator, Value method) {
  static Cache done_site;
  Value result = rt_call0(method, iterator);
  if (!is_object(result)) rt_throw_error(ERROR_TYPE_TYPE, "Iterator result %v is not an object", result);
  return rt_to_boolean(rt_get(result, ATOM(done), &done_site)) ? HOLE : result;
}

Value rt_iteration_step(Value source, Value method, int64_t position) {
  if (method == HOLE) return position < as_array(source)->length ? source : HOLE;
  return method == HOOK(generatorNext) ? generator_step(source) : step(source, method);
}

Value rt_iteration_value(Value result, Value method, int64_t position) {
  static Cache value_site;
  if (method == HOOK(generatorNext)) {
    if (!has_kind(result, KIND_VALUES)) return result;
    result = rt_item(result, 0);
  }
  return method == HOLE ? rt_get_element(result, box_int(position)) : rt_get(result, ATOM(value), &value_site);
}

void rt_iteration_close(Value source, Value method) {
  if (method != HOLE) rt_call1(HOOK(closeIterator), UNDEFINED, source);
}

void rt_iteration_abandon(Value source, Value method) {
  if (method != HOLE) rt_call1(HOOK(closeIteratorQuietly), UNDEFINED, source);
}
