#pragma once
#include <stddef.h>

// Has another thread fault the pages in, from the end, while the caller works from the start. It is only a
// hint: contents do not change, and the range must stay mapped.
void system_prefault(void *address, size_t bytes);
