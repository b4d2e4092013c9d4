// The lists in unwind.h.
#include "generated/intrinsics/async.h"
#include "object/object.h"

Handler *innermost_handler;
Activation *innermost_activation;
uint32_t open_iterator_count;

// The first open iterators are roots, and an array has any more.
ROOT Value near_iterators[NEAR_ITERATORS];
ROOT static Value far_iterators;

void rt_push_open_iterator(Value iterator) {
  if (likely(open_iterator_count < NEAR_ITERATORS)) {
    near_iterators[open_iterator_count] = iterator;
  } else {
    if (!far_iterators) far_iterators = new_empty_array(KIND_ARRAY_ANY);
    rt_append(far_iterators, iterator);
  }
  open_iterator_count++;
}

Value rt_pop_open_iterator(void) {
  Value *slot = likely(--open_iterator_count < NEAR_ITERATORS)
                    ? &near_iterators[open_iterator_count]
                    : &as_array(far_iterators)->elements[--as_array(far_iterators)->length];
  Value iterator = *slot;
  *slot = 0;
  return iterator;
}

// A coroutine is still running while the iterators that it opened are closed.
void unwind_to(const Handler *handler) {
  for (;;) {
    const Activation *running = innermost_activation;
    if (running && (uintptr_t)running < (uintptr_t)handler && running->open_iterator_count >= open_iterator_count) {
      rt_finish_coroutine((Value)running->coroutine);
      innermost_activation = running->outer;
    } else if (open_iterator_count > handler->open_iterator_count) {
      rt_call1(HOOK(closeIteratorQuietly), UNDEFINED, rt_pop_open_iterator());
    } else {
      return;
    }
  }
}
