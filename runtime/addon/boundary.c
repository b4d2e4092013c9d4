// Crossing between JavaScript and an add-on's code, in both directions.
#include "addon/addon.h"

// An add-on does not check the stack.
#define STACK_NEEDED (64 * 1024)

ROOT Value addon_exception;
bool addon_is_ending;

ROOT static Value host;
// The frame of the innermost call into an add-on.
static void *calling_frame;

void rt_set_addon_host(Value functions) { host = functions; }

Value call_host(uint32_t *slot, const char *name, int count, const Value *args) {
  if (!*slot) *slot = slot_take(rt_get_element(host, rt_string_from_c(name)));
  return rt_call(slot_value(*slot), UNDEFINED, count, args);
}

Visit visit_begin(Env *env, void *frame) {
  if ((uintptr_t)frame < rt_stack_limit + STACK_NEEDED) rt_throw_stack_overflow();
  Visit visit = {addon_handle_count, calling_frame};
  calling_frame = frame;
  if (env) report(env, OK);
  return visit;
}

void visit_end(Visit visit) {
  calling_frame = visit.outer_frame;
  handles_release(visit.handle_count);
  Value exception = addon_exception;
  addon_exception = 0;
  if (exception && !addon_is_ending) rt_throw(exception);
}

// An add-on need not keep frame pointers, so a stack trace is led past its frames for as long as the catcher lasts.
void catcher_begin(Catcher *catcher, void **frame) {
  catcher->frame = frame;
  catcher->caller = frame[0];
  frame[0] = calling_frame;
}

void catcher_end(Catcher *catcher) {
  catcher->frame[0] = catcher->caller;
  innermost_handler = catcher->handler.outer;
}

Status catcher_recover(Env *env) {
  finish_unwinding();
  addon_exception = rt_exception;
  return report(env, PENDING_EXCEPTION);
}
