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

// What the last throw left behind, innermost first: open iterators, and the coroutines that opened them.
ROOT Value abandoned_items;

static void abandon(Value item) {
  if (!abandoned_items) abandoned_items = new_empty_array(KIND_ARRAY_ANY);
  rt_append(abandoned_items, item);
}

void unwind_to(const Handler *handler) {
  for (;;) {
    const Activation *running = innermost_activation;
    if (running && (uintptr_t)running < (uintptr_t)handler && running->open_iterator_count >= open_iterator_count) {
      rt_finish_coroutine((Value)running->coroutine);
      innermost_activation = running->outer;
      if (!abandoned_items) continue;
      // A coroutine is still running while the iterators that it opened are closed.
      running->coroutine->state = RUNNING;
      abandon((Value)running->coroutine);
    } else if (open_iterator_count > handler->open_iterator_count) {
      abandon(rt_pop_open_iterator());
    } else {
      return;
    }
  }
}

// The handler is in C, since the stack may have no room for one in the library.
__attribute__((noinline)) static void close_quietly(Value iterator) {
  (void)GUARDED(&always_catches, rt_call1(HOOK(closeIterator), UNDEFINED, iterator), UNDEFINED);
}

void close_abandoned(void) {
  Value list = abandoned_items, exception = rt_exception;
  abandoned_items = 0;
  for (uint32_t i = 0; i < as_array(list)->length; i++) {
    Value item = as_array(list)->elements[i];
    if (is_object(item)) close_quietly(item);
    else rt_finish_coroutine(item);
  }
  rt_exception = exception;
}
