#pragma once

// Marks as done the coroutines that a throw to `handler`, an address on the stack, is about to leave.
void rt_unwind_coroutines(const void *handler);
