// What the rest of the runtime knows of coroutines.
#pragma once
#include "ingot.h"

// Moves a frame that has had its first stretch to the heap.
Value adopt_frame(const ResumableCode *code, const Value *frame);

// Reads `done`. Throws if the result is no object.
bool result_is_done(Value result);

// Must precede each minor collection: the frames that are running have been written with no barrier.
void coroutines_prepare_collection(void);
