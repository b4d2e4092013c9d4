// Work that would block the event loop runs on another thread.
#pragma once
#include "value.h"

// The first member of a record from malloc, which holds the work's inputs and outputs.
typedef struct Work {
  // Runs on a worker thread. It must not touch the collected heap, whose cells may move.
  void (*run)(struct Work *);
  // Runs on the main thread afterwards: gives the result, and frees the record.
  Value (*finish)(struct Work *);
  struct Work *next;
  int64_t ticket;
} Work;

// Gives the ticket that an intrinsic returns, for the library to pass to `awaitWork`.
int64_t loop_submit(Work *work);

// The same for work that turned out to need no thread, and is done already.
int64_t loop_submit_finished(Work *work);

// The descriptor to which any thread or signal handler writes one byte to end the loop's wait: a signal's
// number, or 0. The first call must be on the main thread.
int loop_wake_descriptor(void);

// Starts the clock, and sets up the signals and the standard descriptors.
void loop_initialize(void);
