// The entry point, and what a program can ask of its process.
#include "generated/intrinsics/process.h"
#include "ingot.h"
#include "system/system.h"
#include "text/text.h"
#include <signal.h>

#define MAX_STACK_BYTES ((size_t)4 << 20)
// What C code may use beyond the last check, plus the arguments and environment above `main`.
#define STACK_MARGIN ((size_t)384 << 10)

// The function that evaluates the program's modules, and its entry file.
extern const Value program_main;
extern const char program_path[];
extern const void *rt_outermost_frame;

int main(int argc, char **argv) {
  system_argc = argc;
  system_argv = argv;
  signal(SIGPIPE, SIG_IGN);
  char *frame = __builtin_frame_address(0);
  size_t stack = system_stack_bytes() < MAX_STACK_BYTES ? system_stack_bytes() : MAX_STACK_BYTES;
  rt_stack_limit = (uintptr_t)frame - (stack > 2 * STACK_MARGIN ? stack - STACK_MARGIN : stack / 2);
  rt_outermost_frame = frame;
  gc_initialize(frame);
  system_exit((int)unbox_int(rt_call1(HOOK(runProgram), UNDEFINED, program_main)));
}

int64_t rt_command_line_count(void) { return system_argc; }
Value rt_command_line_argument(int64_t index) { return rt_string_from_c(system_argv[index]); }
Value rt_program_path(void) { return rt_string_from_c(program_path); }
void rt_exit(int64_t status) { system_exit(status); }

void rt_write_text(int64_t fd, Value text) {
  size_t count;
  Value bytes = string_to_utf8(text, &count);
  system_write(fd, as_storage(bytes)->items, count);
}
