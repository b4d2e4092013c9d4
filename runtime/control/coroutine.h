// What the rest of the runtime knows of coroutines.
#pragma once
#include "ingot.h"

typedef struct Coroutine {
  Header header;
  const ResumableCode *code;
  Value state;       // a boxed Suspension, or -1 while it runs
  Value dirty_since; // the count of collections when its cards were last dirtied
  Value frame[];
} Coroutine;

// Runs a function from its start to where it first stops, in a frame on the stack.
INLINE Value run_first_stretch(const ResumableCode *code, Value *frame) {
  frame[FRAME_SUSPENSION] = box_int32(SUSPENSION_DONE);
  return run_resumable(code, frame, 0);
}

// Moves such a frame to the heap.
Value adopt_frame(const ResumableCode *code, const Value *frame);

// Reads `done`. Throws if the result is no object.
bool result_is_done(Value result);

// Marks as done the coroutines that a throw to `handler`, an address on the stack, is about to leave.
void rt_unwind_coroutines(const void *handler);

// Must precede each minor collection: the frames that are running have been written with no barrier.
void coroutines_prepare_collection(void);
