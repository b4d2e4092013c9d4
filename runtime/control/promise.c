// The allocations and the test that every `await` makes. The rest of Promise is in stdlib/es/promise.
#include "generated/intrinsics/async.h"
#include "generated/intrinsics/object.h"
#include "ingot.h"

enum { PROMISE_STATE, PROMISE_CONTENT, PROMISE_SLOT_COUNT };

// Keeps the shape of plain promises alive.
ROOT static Value model;
static uint32_t plain_shape;

COLD static void find_plain_shape(void) {
  model = rt_create_with_slots(KIND_PROMISE, BUILTIN(PromisePrototype), PROMISE_SLOT_COUNT);
  plain_shape = header_of(model)->shape;
}

Value rt_new_promise(void) {
  if (unlikely(!plain_shape)) find_plain_shape();
  Object *promise = gc_allocate_small(sizeof(Object) + (1 + PROMISE_SLOT_COUNT) * sizeof(Value));
  promise->header.word = HEADER(plain_shape, KIND_PROMISE);
  promise->fields[0] = 0;
  promise->fields[1 + PROMISE_STATE] = box_int32(0);
  promise->fields[1 + PROMISE_CONTENT] = UNDEFINED;
  return (Value)promise;
}

static Cache then_protector, constructor_protector, species_protector;

COLD static bool protect(void) {
  Value proto = BUILTIN(PromisePrototype), constructor = BUILTIN(PromiseConstructor);
  return rt_protect_value(&then_protector, proto, ATOM(then), HOOK(promiseThen), NULL) &&
         rt_protect_value(&constructor_protector, proto, ATOM(constructor), constructor, NULL) &&
         rt_protect_getter(&species_protector, constructor, SYMBOL(species), HOOK(promiseSpecies));
}

bool rt_is_plain_promise(Value value) {
  if (!has_kind(value, KIND_PROMISE) || header_of(value)->shape != plain_shape) return false;
  return (is_protected(&then_protector) && is_protected(&constructor_protector) && is_protected(&species_protector)) ||
         protect();
}

Value rt_new_job(Value run, Value context, Value target, Value first, Value second) {
  enum { FIELD_COUNT = 8 };
  Storage *job = gc_allocate_small(sizeof(Storage) + FIELD_COUNT * sizeof(Value));
  job->header.word = HEADER(FIELD_COUNT, KIND_VALUES);
  job->items[0] = run;
  job->items[1] = context;
  job->items[2] = target;
  job->items[3] = first;
  job->items[4] = second;
  job->items[5] = job->items[6] = job->items[7] = UNDEFINED;
  return (Value)job;
}
