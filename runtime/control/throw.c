// Exceptions. A throw closes the iterators that are open above the nearest handler, then jumps to it.
#include "control/coroutine.h"
#include "generated/intrinsics/control.h"
#include "object/object.h"
#include "text/text.h"
#include <stdarg.h>
#include <string.h>

// Room beyond the limit for making the RangeError.
#define OVERFLOW_RESERVE (96 << 10)

typedef struct Handler {
  void *jump[5]; // for the compiler's setjmp, which saves three words and calls nothing
  struct Handler *outer;
  const Value *frame;
  uint32_t open_iterator_count;
} Handler;

static Handler *innermost;
ROOT Value rt_exception;
ROOT static Value open_iterators;
uintptr_t rt_stack_limit;
static bool overflowing;

static uint32_t open_iterator_count(void) { return open_iterators ? as_array(open_iterators)->length : 0; }

void rt_push_open_iterator(Value iterator) {
  if (!open_iterators) open_iterators = array_allocate(KIND_ARRAY_ANY, 16);
  rt_append(open_iterators, iterator);
}

Value rt_pop_open_iterator(void) {
  Array *stack = as_array(open_iterators);
  Value iterator = stack->elements[--stack->length];
  stack->elements[stack->length] = 0;
  return iterator;
}

Value rt_run_guarded(Resumable *body, Value *frame, int first_entry) {
  Handler handler; // an initializer would clear `jump` too
  handler.outer = innermost;
  handler.frame = frame;
  handler.open_iterator_count = open_iterator_count();
  volatile int entry = first_entry;
  if (__builtin_setjmp(handler.jump)) entry = (int)frame[FRAME_HANDLER];
  innermost = &handler;
  Value result = body(frame, entry);
  innermost = handler.outer;
  return result;
}

// The program runs inside a handler of the library's, so there always is one.
void rt_throw(Value exception) {
  while (innermost->frame[FRAME_HANDLER] == 0) innermost = innermost->outer;
  rt_unwind_coroutines(innermost);
  while (open_iterator_count() > innermost->open_iterator_count)
    rt_call1(HOOK(closeIteratorQuietly), UNDEFINED, rt_pop_open_iterator());
  rt_exception = exception;
  __builtin_longjmp(innermost->jump, 1);
}

static Value make_error(int type, Value message) {
  return rt_call2(HOOK(makeError), UNDEFINED, box_int32(type), message);
}

void rt_throw_error(int type, const char *format, ...) {
  va_list args;
  va_start(args, format);
  Value message = rt_string_from_c("");
  for (const char *mark; (mark = strchr(format, '%')); format = mark + 2) {
    message = rt_concat(message, string_from_latin1(format, mark - format));
    Value part = mark[1] == 's' ? rt_string_from_c(va_arg(args, const char *))
                                : rt_call1(HOOK(describe), UNDEFINED, va_arg(args, Value));
    message = rt_concat(message, part);
  }
  va_end(args);
  rt_throw(make_error(type, rt_concat(message, rt_string_from_c(format))));
}

void rt_throw_stack_overflow(void) {
  Value message = rt_string_from_c("Maximum call stack size exceeded");
  if (overflowing) rt_throw(message);
  overflowing = true;
  rt_stack_limit -= OVERFLOW_RESERVE;
  Value error = make_error(ERROR_TYPE_RANGE, message);
  rt_stack_limit += OVERFLOW_RESERVE;
  overflowing = false;
  rt_throw(error);
}

void rt_throw_uninitialized(Value name) {
  if (name == ATOM(this)) {
    rt_throw_error(
        ERROR_TYPE_REFERENCE,
        "Must call super constructor in derived class before accessing 'this' or returning from derived constructor");
  }
  rt_throw_error(ERROR_TYPE_REFERENCE, "Cannot access '%v' before initialization", name);
}
