// Settling promises, reacting to them, and running jobs (ECMA-262, 27.2.1 and 27.2.2).
#include "control/promise.h"
#include "generated/intrinsics/object.h"
#include "object/original.h"

#define PENDING box_int32(PROMISE_STATE_PENDING)
#define FULFILLED box_int32(PROMISE_STATE_FULFILLED)
#define REJECTED box_int32(PROMISE_STATE_REJECTED)

ROOT Value first_job = UNDEFINED, last_job = UNDEFINED;
ROOT static Value running_job;

// What node:async_hooks has set, or undefined.
ROOT static Value job_runner = UNDEFINED, promise_observer = UNDEFINED;

// Keeps the shape of plain promises alive.
ROOT static Value model;
// It is 0 while promises are observed, so that none counts as plain and all take the slow paths.
static uint32_t plain_shape;

void rt_observe_promises(Value runner, Value observer) {
  job_runner = runner;
  promise_observer = observer;
  plain_shape = 0;
}

COLD static Value new_promise_slowly(void) {
  Value promise = rt_create_with_slots(KIND_PROMISE, BUILTIN(PromisePrototype), 2);
  if (promise_observer == UNDEFINED) {
    plain_shape = header_of(model = promise)->shape;
    return rt_new_promise();
  }
  ((Promise *)promise)->state = PENDING;
  rt_call1(promise_observer, UNDEFINED, promise);
  return promise;
}

Value rt_new_promise(void) {
  if (unlikely(!plain_shape)) return new_promise_slowly();
  Promise *promise = gc_allocate_small(sizeof(Promise));
  *promise = (Promise){{HEADER(in_image(plain_shape), KIND_PROMISE)}, 0, PENDING, UNDEFINED};
  return (Value)promise;
}

INLINE bool is_plain_promise(Value value) {
  static uint64_t checked_at;
  return has_kind(value, KIND_PROMISE) && header_of(value)->shape == plain_shape &&
         STILL_HOLDS(checked_at, IS_ORIGINAL(BUILTIN(PromisePrototype), ATOM(then)) &&
                                     IS_ORIGINAL(BUILTIN(PromisePrototype), ATOM(constructor)) &&
                                     IS_ORIGINAL(BUILTIN(PromiseConstructor), SYMBOL(species)));
}

bool rt_is_plain_promise(Value value) { return is_plain_promise(value); }

Value rt_new_job(Value run, Value target, Value first, Value second) {
  return (Value)new_job(run, target, first, second);
}
void rt_enqueue_job(Value job, Value value, bool rejected) { enqueue_job((Job *)job, value, rejected); }
bool rt_has_jobs(void) { return first_job != UNDEFINED; }
Value rt_running_job(void) { return running_job; }

// Turns the list of reactions round. Returns the earliest.
__attribute__((noinline)) static Value in_order_of_arrival(Value latest) {
  Value earliest = UNDEFINED;
  while (latest != UNDEFINED) {
    Value earlier = ((Job *)latest)->next;
    gc_store(&((Job *)latest)->next, earliest);
    earliest = latest;
    latest = earlier;
  }
  return earliest;
}

INLINE void settle(Promise *promise, Value value, bool rejected) {
  Value job = promise->content;
  promise->state = rejected ? REJECTED : FULFILLED;
  gc_store(&promise->content, value);
  if (job != UNDEFINED && unlikely(((Job *)job)->next != UNDEFINED)) job = in_order_of_arrival(job);
  for (; job != UNDEFINED; job = ((Job *)job)->next) enqueue_job((Job *)job, value, rejected);
  if (unlikely(promise_observer != UNDEFINED)) rt_call1(promise_observer, UNDEFINED, (Value)promise);
}

void rt_settle_promise(Value promise, Value value, bool rejected) { settle((Promise *)promise, value, rejected); }

void rt_resolve_promise(Value promise, Value resolution) {
  static Cache ways[COUNT_WAYS];
  // The read gives the hole where it would run code.
  if (is_object(resolution) &&
      (resolution == promise || rt_load(resolution, ATOM(then), way_of(resolution, ways)) != UNDEFINED))
    rt_call2(HOOK(resolveWithObject), UNDEFINED, promise, resolution);
  else settle((Promise *)promise, resolution, false);
}

INLINE void subscribe(Promise *promise, Job *job) {
  if (promise->state == PENDING) {
    gc_store(&job->next, promise->content);
    return gc_store(&promise->content, (Value)job);
  }
  bool rejected = promise->state != FULFILLED;
  if (unlikely(rejected)) {
    if (promise->state == box_int32(PROMISE_STATE_REPORTED))
      rt_call1(HOOK(trackLateHandler), UNDEFINED, (Value)promise);
    promise->state = REJECTED;
  }
  enqueue_job(job, promise->content, rejected);
}

void rt_subscribe(Value promise, Value job) { subscribe((Promise *)promise, (Job *)job); }

void rt_perform_then(Value promise, Value on_fulfilled, Value on_rejected, Value target) {
  subscribe((Promise *)promise, new_job(RUNS_HANDLER, target, on_fulfilled, on_rejected));
}

bool rt_await_value(Value value, Value job) {
  if (!is_object(value) && likely(plain_shape)) enqueue_job((Job *)job, value, false);
  else if (is_plain_promise(value)) subscribe((Promise *)value, (Job *)job);
  else return rt_call2(HOOK(awaitObject), UNDEFINED, value, job) == TRUE_VALUE;
  return true;
}

INLINE void run_handler(Job *job) {
  bool rejected = job->rejected == TRUE_VALUE;
  Value handler = rejected ? job->second : job->first, value = job->value, target = job->target;
  if (is_callable(handler)) {
    value = as_function(handler)->code->call(handler, UNDEFINED, 1, value, UNDEFINED, UNDEFINED);
    rejected = false;
  }
  if (target == UNDEFINED) return;
  // What a capability's own functions throw is not a rejection.
  job->target = UNDEFINED;
  if (likely(!rejected && kind_of(target) == KIND_PROMISE)) rt_resolve_promise(target, value);
  else rt_call2(rejected ? HOOK(rejectTarget) : HOOK(resolveTarget), UNDEFINED, target, value);
}

INLINE void run_job(Job *job) {
  if (job->run == RUNS_ASYNC_FUNCTION) continue_async_function(job);
  else if (job->run == RUNS_HANDLER) run_handler(job);
  else rt_call1(job->run, UNDEFINED, (Value)job);
}

void rt_run_job(Value job) { run_job((Job *)job); }

void rt_run_jobs(void) {
  while (first_job != UNDEFINED) {
    Job *job = (Job *)(running_job = first_job);
    if ((first_job = job->next) == UNDEFINED) last_job = UNDEFINED;
    job->next = UNDEFINED;
    ASYNC_CONTEXT = job->context;
    if (unlikely(job_runner != UNDEFINED)) rt_call1(job_runner, UNDEFINED, (Value)job);
    else run_job(job);
  }
  running_job = UNDEFINED;
}
