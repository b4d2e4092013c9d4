// The event loop, for the rest of the runtime. Work that would block it runs on another thread.
#pragma once
#include "value.h"

// The first member of a record from malloc, which holds the work's inputs and outputs.
typedef struct Work {
  // Runs on a worker thread. It must not touch the collected heap, whose cells may move, except for the bytes of a
  // view that is pinned (`view_is_pinned`) and that the library holds on to meanwhile.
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

// Must come before a descriptor is closed: the poller would go on reporting one that a child has a copy of.
void loop_forget(int fd);

// Starts the clock, and sets up the descriptors and the signals.
void loop_initialize(void);

// signals.c
void signals_initialize(void);
