// What the rest of the runtime knows of coroutines.
#pragma once
#include "value.h"

// Steps a generator as the built-in `next` does, but makes no result object. Gives the value, or the hole at
// the end, or a KIND_VALUES cell that holds the result object which a `yield*` passed on.
Value generator_step(Value generator);

// Marks as done the coroutines that a throw to `handler`, an address on the stack, is about to leave.
void rt_unwind_coroutines(const void *handler);

// Must precede each minor collection: the frames that are running have been written with no barrier.
void coroutines_prepare_collection(void);
