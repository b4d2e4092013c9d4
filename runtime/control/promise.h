// Promises and the queue of jobs, as far as every `await` and `then` goes. The rest is in stdlib/es/promise.
//
// One record is a promise's reaction while it waits, and then the job itself: the queue is linked through
// its records, so queueing allocates nothing and writes to no long-lived buffer.
#pragma once
#include "generated/intrinsics/async.h"
#include "object/ways.h"

typedef struct Promise {
  Header header;
  Value overflow;
  Value state;   // a boxed PromiseState
  Value content; // the result or, until there is one, the latest reaction, which links to the earlier ones
} Promise;

// A storage, whose items JobField in stdlib/es/promise/jobs.ts describes.
typedef struct Job {
  Header header;
  Value run, context, target, first, second, value, rejected, next;
} Job;

// What `run` holds in place of a function, for the jobs that are carried out in C.
#define RUNS_HANDLER box_int32(0)
#define RUNS_ASYNC_FUNCTION box_int32(1)

extern Value var_es_promise_jobs__asyncContext;
#define ASYNC_CONTEXT var_es_promise_jobs__asyncContext

INLINE Job *new_job(Value run, Value target, Value first, Value second) {
  Job *job = gc_allocate_small(sizeof(Job));
  job->header.word = STORAGE_HEADER(sizeof(Job) / sizeof(Value) - 1, KIND_VALUES);
  job->run = run;
  job->context = ASYNC_CONTEXT;
  job->target = target;
  job->first = first;
  job->second = second;
  job->value = job->rejected = job->next = UNDEFINED;
  return job;
}

// Undefined while the queue is empty.
extern Value first_job, last_job;

INLINE void enqueue_job(Job *job, Value value, bool rejected) {
  gc_store(&job->value, value);
  job->rejected = box_bool(rejected);
  if (last_job == UNDEFINED) first_job = (Value)job;
  else gc_store(&((Job *)last_job)->next, (Value)job);
  last_job = (Value)job;
}

void continue_async_function(Job *job);
