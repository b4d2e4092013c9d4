// What a program can ask of its process.
#include "generated/intrinsics/process.h"
#include "heap/blocks.h"
#include "object/typed_array.h"
#include "system/system.h"
#include "text/text.h"
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

extern const char program_path[];

static int64_t errno_of(int status) { return status == 0 ? 0 : errno; }

int64_t rt_command_line_count(void) { return system_argc; }
Value rt_command_line_argument(int64_t index) { return rt_string_from_c(system_argv[index]); }
Value rt_program_path(void) { return rt_string_from_c(program_path); }

Value rt_executable_path(void) {
  char path[PATH_MAX];
  bool found = realpath("/proc/self/exe", path) || realpath(system_argv[0], path);
  return rt_string_from_c(found ? path : system_argv[0]);
}

void rt_exit(int64_t status) { system_exit((int)status); }

void rt_abort(void) {
  system_flush();
  abort();
}

bool rt_was_used(Value builtin) { return !(shape_of(builtin)->flags & SHAPE_LAZY); }
bool rt_has_named_properties(Value object) {
  return shape_of(object)->count > 0 || shape_of(object)->flags & SHAPE_DICTIONARY;
}

void rt_write_text(int64_t fd, Value text) {
  size_t count;
  Value bytes = string_to_utf8(text, &count);
  system_write((int)fd, as_storage(bytes)->items, count);
}

void rt_write_bytes(int64_t fd, Value view) {
  size_t count;
  const uint8_t *bytes = view_bytes(view, &count);
  if (count > 0) system_write((int)fd, bytes, count);
}

bool rt_is_terminal(int64_t fd) { return isatty((int)fd); }

int64_t rt_terminal_size(int64_t fd, bool rows) {
  struct winsize size;
  return ioctl((int)fd, TIOCGWINSZ, &size) != 0 ? 0 : rows ? size.ws_row : size.ws_col;
}

Value rt_get_variable(Value name) {
  const char *value = getenv(string_to_c(name));
  return value ? rt_string_from_c(value) : UNDEFINED;
}

void rt_set_variable(Value name, Value value) {
  if (value == UNDEFINED) unsetenv(string_to_c(name));
  else setenv(string_to_c(name), string_to_c(value), 1);
}

Value rt_variable_names(void) {
  Value names = new_empty_array(KIND_ARRAY_ANY);
  for (char **entry = environ; entry && *entry; entry++) {
    const char *end = strchr(*entry, '=');
    if (end && end > *entry) rt_append(names, string_from_utf8((const uint8_t *)*entry, end - *entry));
  }
  return names;
}

Value rt_current_directory(void) {
  char path[PATH_MAX];
  return getcwd(path, sizeof path) ? rt_string_from_c(path) : box_int32(errno);
}

int64_t rt_change_directory(Value path) { return errno_of(chdir(string_to_c(path))); }

int64_t rt_umask(int64_t mask) {
  mode_t old = umask(mask < 0 ? 0 : (mode_t)mask);
  if (mask < 0) umask(old);
  return old;
}

int64_t rt_send_signal(int64_t pid, int64_t signal) {
  system_flush(); // the signal may end this process
  return errno_of(kill((pid_t)pid, (int)signal));
}

static double resident_bytes(void) {
  char text[128] = "";
  int fd = open("/proc/self/statm", O_RDONLY | O_CLOEXEC);
  if (fd < 0) return 0;
  const char *second = read(fd, text, sizeof text - 1) > 0 ? strchr(text, ' ') : NULL;
  close(fd);
  return second ? (double)atol(second) * (double)sysconf(_SC_PAGESIZE) : 0;
}

static double cpu_microseconds(bool of_user) {
  struct rusage usage;
  getrusage(RUSAGE_SELF, &usage);
  struct timeval time = of_user ? usage.ru_utime : usage.ru_stime;
  return (double)time.tv_sec * 1e6 + (double)time.tv_usec;
}

// In the order of ProcessFigure, in stdlib/host/process/figures.ts.
enum {
  PID,
  PARENT_PID,
  USER,
  EFFECTIVE_USER,
  GROUP,
  EFFECTIVE_GROUP,
  USER_TIME,
  SYSTEM_TIME,
  RESIDENT_BYTES,
  HEAP_BYTES
};

double rt_process_figure(int64_t figure) {
  switch (figure) {
  case PID:
    return getpid();
  case PARENT_PID:
    return getppid();
  case USER:
    return getuid();
  case EFFECTIVE_USER:
    return geteuid();
  case GROUP:
    return getgid();
  case EFFECTIVE_GROUP:
    return getegid();
  case HEAP_BYTES:
    return (double)gc_heap_bytes;
  case RESIDENT_BYTES:
    return resident_bytes();
  default:
    return cpu_microseconds(figure == USER_TIME);
  }
}

Value rt_platform_name(void) { return rt_string_from_c("linux"); }

Value rt_architecture_name(void) {
#if defined(__aarch64__)
  return rt_string_from_c("arm64");
#else
  return rt_string_from_c("x64");
#endif
}

Value rt_error_code(int64_t number) {
  const char *name = strerrorname_np((int)number);
  return rt_string_from_c(name ? name : "UNKNOWN");
}

Value rt_error_description(int64_t number) {
  char text[128] = "";
  strncat(text, strerror((int)number), sizeof text - 1);
  text[0] |= 'a' - 'A';
  return rt_string_from_c(text);
}
