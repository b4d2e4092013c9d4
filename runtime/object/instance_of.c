// The `instanceof` operator.
//
// A constructor that is often asked about becomes watched, and so has a shape to itself. The two shapes then settle
// the answer, until a write to a watched object changes the epoch.
#include "generated/intrinsics/convert.h"
#include "object/cache.h"
#include "object/ways.h"

#define ANSWER_BITS 14
#define MISSES_BETWEEN_SAMPLES 61

typedef struct Answer {
  uint32_t shape, target_shape;
  uint64_t epoch : 63, holds : 1;
} Answer;

INLINE Answer *answer_for(uint32_t shape, uint32_t target_shape) {
  static Answer answers[1 << ANSWER_BITS];
  return &answers[(shape * 31 + target_shape) * 0x9e3779b1 >> (32 - ANSWER_BITS)];
}

static bool is_constant(Value target, Key key) { return cache_find(target, key, NULL, FOR_GET)->access == CONSTANT; }

static bool is_settled_by_shapes(Value target) {
  static unsigned misses;
  if (shape_of(target)->flags & SHAPE_WATCHED)
    return is_constant(target, SYMBOL(hasInstance)) && is_constant(target, ATOM(prototype));
  if (++misses % MISSES_BETWEEN_SAMPLES == 0 && !gc_is_young(target)) object_make_prototype(target);
  return false;
}

static bool is_ordinary_instance(Value value, Value target) {
  bool is_kept = is_settled_by_shapes(target), holds = false;
  if (is_object(value)) {
    Value proto = rt_prototype_property(target);
    if (!is_object(proto))
      rt_throw_error(ERROR_TYPE_TYPE, "Function has non-object prototype '%v' in instanceof check", proto);
    for (Value link = value; link != NULL_VALUE && !holds; link = shape_of(link)->proto) {
      if (is_scripted(link)) return rt_inherits_from(value, proto);
      holds = shape_of(link)->proto == proto;
    }
  }
  uint32_t shape = shape_id_of(value), target_shape = header_of(target)->shape;
  if (is_kept) *answer_for(shape, target_shape) = (Answer){shape, target_shape, protector_epoch, holds};
  return holds;
}

__attribute__((noinline)) static bool ask_target(Value value, Value target) {
  static Cache ways[COUNT_WAYS];
  if (!is_object(target)) rt_throw_error(ERROR_TYPE_TYPE, "Right-hand side of 'instanceof' is not an object");
  Value method = rt_get(target, SYMBOL(hasInstance), way_of(target, ways));
  bool is_plain_function = kind_of(target) == KIND_FUNCTION && !(as_function(target)->code->flags & CODE_FLAG_BOUND);
  if (likely(method == HOOK(functionHasInstance) && is_plain_function)) return is_ordinary_instance(value, target);
  if (!is_nullish(method)) return rt_to_boolean(rt_call1(method, target, value));
  if (!is_callable(target)) rt_throw_error(ERROR_TYPE_TYPE, "Right-hand side of 'instanceof' is not callable");
  return rt_call2(HOOK(ordinaryHasInstance), UNDEFINED, target, value) == TRUE_VALUE;
}

bool rt_instance_of(Value value, Value target) {
  uint32_t shape = shape_id_of(value), target_shape = shape_id_of(target);
  const Answer *known = answer_for(shape, target_shape);
  bool is_known = known->shape == shape && known->target_shape == target_shape && known->epoch == protector_epoch;
  return likely(is_known) ? known->holds : ask_target(value, target);
}
