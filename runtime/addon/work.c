// Work on other threads, and the async contexts that callbacks run in.
#include "addon/addon.h"
#include "system/loop.h"

typedef enum { IDLE, QUEUED, STARTED, CALLED_OFF } WorkState;

typedef struct AsyncWork {
  Work work;
  Env *env;
  void (*execute)(Env *env, void *data);
  void (*complete)(Env *env, Status status, void *data);
  void *data;
  WorkState state;
} AsyncWork;

// Whichever of the two threads comes first decides.
static bool leave_queue(AsyncWork *job, WorkState state) {
  WorkState queued = QUEUED;
  return __atomic_compare_exchange_n(&job->state, &queued, state, false, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST);
}

static void run_work(Work *work) {
  AsyncWork *job = (AsyncWork *)work;
  if (leave_queue(job, STARTED)) job->execute(job->env, job->data);
}

static Value finish_work(Work *work) { return box_address(work); }

void rt_complete_addon_work(int64_t address) {
  AsyncWork *job = (AsyncWork *)address;
  Status status = job->state == CALLED_OFF ? CANCELLED : OK;
  job->state = IDLE;
  // As under Node, only a callback scope brings an async context back.
  HOST(swapContext, UNDEFINED);
  if (job->complete) VISIT(job->env, job->complete(job->env, status, job->data));
}

Status napi_create_async_work(Env *env, UNUSED Handle resource, Handle name, void (*execute)(Env *, void *),
                              void (*complete)(Env *, Status, void *), void *data, AsyncWork **result) {
  REQUIRE_GIVEN(name && execute && result);
  *result = NEW_RECORD(AsyncWork, {.run = run_work, .finish = finish_work}, env, execute, complete, data, IDLE);
  return report(env, OK);
}

Status napi_delete_async_work(Env *env, AsyncWork *job) {
  REQUIRE_GIVEN(job);
  free(job);
  return report(env, OK);
}

Status napi_queue_async_work(Env *env, AsyncWork *job) {
  REQUIRE_GIVEN(job);
  REQUIRE(job->state == IDLE, GENERIC_FAILURE);
  CATCH_THROWS();
  job->state = QUEUED;
  HOST(awaitWork, box_int(loop_submit(&job->work)));
  return report(env, OK);
}

Status napi_cancel_async_work(Env *env, AsyncWork *job) {
  REQUIRE_GIVEN(job);
  return report(env, leave_queue(job, CALLED_OFF) ? OK : GENERIC_FAILURE);
}

// A context is the slot that holds it, and a callback scope is the slot of the context to go back to.
Status napi_async_init(Env *env, UNUSED Handle resource, Handle name, uintptr_t *context) {
  REQUIRE_GIVEN(name && context);
  CATCH_THROWS();
  *context = slot_take(HOST(currentContext));
  return report(env, OK);
}

Status napi_async_destroy(Env *env, uintptr_t context) {
  REQUIRE_GIVEN(context);
  slot_release(context);
  return report(env, OK);
}

Status napi_open_callback_scope(Env *env, UNUSED Handle resource, uintptr_t context, uintptr_t *scope) {
  REQUIRE_GIVEN(scope);
  CATCH_THROWS();
  *scope = slot_take(HOST(swapContext, context ? slot_value(context) : UNDEFINED));
  return report(env, OK);
}

Status napi_close_callback_scope(Env *env, uintptr_t scope) {
  REQUIRE_GIVEN(scope);
  CATCH_THROWS();
  HOST(swapContext, slot_value(scope));
  slot_release(scope);
  return report(env, OK);
}

Status napi_call_function(Env *env, Handle self, Handle callee, size_t count, const Handle *args, Handle *result);

// An add-on's code always runs within a task of the event loop, so the ticks and microtasks follow anyway.
Status napi_make_callback(Env *env, uintptr_t context, Handle self, Handle callee, size_t count, const Handle *args,
                          Handle *result) {
  uintptr_t scope;
  Status status = napi_open_callback_scope(env, 0, context, &scope);
  if (status != OK) return status;
  status = napi_call_function(env, self, callee, count, args, result);
  napi_close_callback_scope(env, scope);
  return report(env, status);
}
