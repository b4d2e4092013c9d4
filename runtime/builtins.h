// The parts of the built-ins that the runtime has inline. Part of ingot.h.
#pragma once
#include "control/iterate.h"
#include "control/unwind.h"

// `frame` is on the stack, and moves to the heap when the function first stops.
Value rt_start_generator(const ResumableCode *code, Value *frame, Value callee);
Value rt_start_async_function(const ResumableCode *code, Value *frame);

// Runs a function from its start to where it first stops, in a frame on the stack.
INLINE Value run_first_stretch(const ResumableCode *code, Value *frame) {
  frame[FRAME_SUSPENSION] = box_int32(SUSPENSION_DONE);
  return run_resumable(code, frame, 0);
}

bool rt_has_property(Value object, Value key);
