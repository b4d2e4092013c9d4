// Async functions (ECMA-262, 27.7).
//
// A call that awaits has one job for its whole life, which is the reaction to each promise in turn and has the
// coroutine for its first field and the place where it waits for its second. A call that does not await has neither.
#include "control/coroutine.h"
#include "control/promise.h"
#include "generated/intrinsics/control.h"
#include "generated/intrinsics/trace.h"

// The `await` that is about to be carried out, as a boxed offset in the image. The library's own are not noted.
static Value noted_await = UNDEFINED;

void rt_note_await(void) { noted_await = box_int32(IMAGE_OFFSET(__builtin_return_address(0))); }

INLINE Value take_noted_await(void) {
  Value noted = noted_await;
  noted_await = UNDEFINED;
  return noted;
}

// Carries out the `await` that the coroutine stopped at and gives the job, or else gives the value it stopped with.
INLINE Value await_if_asked(Job *job, Value value) {
  while (((Coroutine *)job->first)->state == box_int32(SUSPENSION_AWAIT)) {
    if (unlikely(job->context != ASYNC_CONTEXT)) gc_store(&job->context, ASYNC_CONTEXT);
    if (likely(rt_await_value(value, (Value)job))) return (Value)job;
    value = rt_resume(job->first, job->value, RESUMPTION_THROW);
  }
  return value;
}

Value rt_resume_until_waiting(Value job, Value sent, int64_t resumption) {
  return await_if_asked((Job *)job, rt_resume(((Job *)job)->first, sent, resumption));
}

void continue_async_function(Job *job) {
  int64_t resumption = job->rejected == TRUE_VALUE ? RESUMPTION_THROW : RESUMPTION_NEXT;
  Value value = rt_resume(job->first, job->value, resumption);
  job->second = take_noted_await();
  value = await_if_asked(job, value);
  if (value != (Value)job) rt_resolve_promise(job->target, value);
}

// These give the promise of an async function whose first stretch has ended, or has thrown.
INLINE Value follow_first_stretch(const ResumableCode *code, const Value *frame, Value value) {
  Value promise = rt_new_promise();
  if (frame[FRAME_SUSPENSION] != box_int32(SUSPENSION_DONE)) {
    Job *job = new_job(RUNS_ASYNC_FUNCTION, promise, adopt_frame(code, frame), take_noted_await());
    if ((value = await_if_asked(job, value)) == (Value)job) return promise;
  }
  rt_resolve_promise(promise, value);
  return promise;
}

// The handler is taken away first, since the stack may have no room for the rejection.
COLD static Value reject_first_stretch(void) {
  innermost_handler = innermost_handler->outer;
  Value reason = rt_exception, promise = rt_new_promise();
  rt_call2(HOOK(rejectPromise), UNDEFINED, promise, reason);
  return promise;
}

Value rt_start_async_function(const ResumableCode *code, Value *frame) {
  return GUARDED(&always_catches, follow_first_stretch(code, frame, run_first_stretch(code, frame)),
                 reject_first_stretch());
}

Value rt_start_async_generator(const ResumableCode *code, Value *frame, Value callee) {
  return rt_call2(HOOK(startAsyncGenerator), UNDEFINED, rt_new_coroutine(code, frame), callee);
}
