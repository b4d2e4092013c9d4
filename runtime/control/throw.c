// Exceptions. A throw jumps to the nearest handler, which first closes the iterators that were open above it.
#include "generated/intrinsics/control.h"
#include "object/object.h"
#include "text/text.h"
#include <stdarg.h>
#include <string.h>

// Room beyond the limit for making the RangeError.
#define OVERFLOW_RESERVE (96 << 10)

ROOT Value rt_exception;
uintptr_t rt_stack_limit;
static bool overflowing;

Value rt_run_guarded(Resumable *body, Value *frame, int entry) {
  return GUARDED(frame, body(frame, entry), body(frame, (int)frame[FRAME_HANDLER]));
}

// The program runs inside a handler of the library's, so there always is one.
void rt_throw(Value exception) {
  while (innermost_handler->frame[FRAME_HANDLER] == 0) innermost_handler = innermost_handler->outer;
  unwind_to(innermost_handler);
  rt_exception = exception;
  jump_to_handler(innermost_handler);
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
  rt_new_target = UNDEFINED; // the function that overflowed may not have taken it yet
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
