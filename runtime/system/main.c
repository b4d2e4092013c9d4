// The entry point.
#include "control/stats.h"
#include "generated/intrinsics/code.h"
#include "system/loop.h"
#include "system/system.h"

#define MAX_STACK_BYTES ((size_t)4 << 20)
// What C code may use beyond the last check, plus the arguments and environment above `main`.
#define STACK_MARGIN ((size_t)384 << 10)

// A module that overflows while it is evaluated fails for good, so the compiler starts only with room to spare.
#define COMPILER_STACK_BYTES ((size_t)64 << 10)

// The function that evaluates the program's modules.
extern const Value program_main;
extern const void *rt_outermost_frame;
extern const Value compiler_main __attribute__((weak));

Value rt_compiler_entry(void) {
  if (!&compiler_main) return UNDEFINED;
  if ((uintptr_t)__builtin_frame_address(0) < rt_stack_limit + COMPILER_STACK_BYTES) rt_throw_stack_overflow();
  return compiler_main;
}

int main(int argc, char **argv) {
  system_restore_headers();
  system_argc = argc;
  system_argv = argv;
  loop_initialize();
  char *frame = __builtin_frame_address(0);
  size_t stack = system_stack_bytes() < MAX_STACK_BYTES ? system_stack_bytes() : MAX_STACK_BYTES;
  rt_stack_limit = (uintptr_t)frame - (stack > 2 * STACK_MARGIN ? stack - STACK_MARGIN : stack / 2);
  rt_outermost_frame = frame;
  gc_initialize(frame);
  rt_report_stats_at_exit();
  system_exit((int)unbox_int(rt_call1(HOOK(runProgram), UNDEFINED, program_main)));
}
