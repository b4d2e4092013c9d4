// The iteration protocol, with a way round it for arrays, typed arrays and Latin-1 strings, where nobody
// could tell it from indexing.
//
// An open iteration is a source, a `next` method and a position. For those the source is the
// value itself and the method is the hole.
#include "control/coroutine.h"
#include "fast.h"
#include "object/object.h"

static Value original_property(Value holder, Key key) {
  const Builtin *builtin = (const Builtin *)holder;
  for (uint32_t i = 0; i < builtin->property_count; i++) {
    if (builtin->properties[i].key == key) return builtin->properties[i].value;
  }
  return UNDEFINED;
}

#define IS_ORIGINAL(holder, key)                                                                                       \
  ({                                                                                                                   \
    static Cache protector;                                                                                            \
    PROTECTS(&protector, holder, key, original_property(holder, key), NULL);                                           \
  })
#define ITERATORS_ARE_INTACT(proto)                                                                                    \
  (IS_ORIGINAL(BUILTIN(proto), ATOM(next)) && IS_ORIGINAL(BUILTIN(proto), ATOM(return)))

bool rt_array_iteration_is_intact(void) {
  return IS_ORIGINAL(BUILTIN(ArrayPrototype), SYMBOL(iterator)) && ITERATORS_ARE_INTACT(ArrayIteratorPrototype);
}

bool rt_iterates_by_index(Value iterable) {
  static Cache typed_site;
  if (is_string(iterable)) {
    return !(header_of(iterable)->flags & TEXT_WIDE) && IS_ORIGINAL(BUILTIN(StringPrototype), SYMBOL(iterator)) &&
           ITERATORS_ARE_INTACT(StringIteratorPrototype);
  }
  if (!is_typed_array(iterable)) return rt_iterates_plainly(iterable);
  return is_regular_view(iterable) && ITERATORS_ARE_INTACT(ArrayIteratorPrototype) &&
         INHERITS(&typed_site, iterable, SYMBOL(iterator),
                  original_property(BUILTIN(TypedArrayPrototype), SYMBOL(iterator)), false);
}

static int64_t indexed_length(Value source) {
  if (is_array(source)) return as_array(source)->length;
  if (is_string(source)) return as_string(source)->length;
  if (!is_regular_view(source))
    rt_throw_error(ERROR_TYPE_TYPE, "Cannot perform Array Iterator.prototype.next on a detached ArrayBuffer");
  return as_view(source)->length;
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
  if (method == HOLE) return position < indexed_length(source) ? source : HOLE;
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
