// What a program can ask of its process.
#include "generated/intrinsics/process.h"
#include "heap/blocks.h"
#include "object/typed_array.h"
#include "system/platform.h"
#include "system/system.h"
#include "text/text.h"
#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

extern const char *const program_path;

static int64_t errno_of(int status) { return status == 0 ? 0 : errno; }

int64_t rt_command_line_count(void) { return system_argc; }
Value rt_command_line_argument(int64_t index) { return rt_string_from_c(system_argv[index]); }
Value rt_program_path(void) { return rt_string_from_c(program_path); }

Value rt_executable_path(void) {
  char path[PATH_MAX];
  bool found = platform_executable_path(path) || realpath(system_argv[0], path);
  return rt_string_from_c(found ? path : system_argv[0]);
}

void rt_exit(int64_t status) { system_exit((int)status); }

void rt_abort(void) {
  if (system_restore_terminal) system_restore_terminal();
  system_flush(STDOUT_FILENO);
  system_flush(STDERR_FILENO);
  abort();
}

bool rt_was_used(Value builtin) { return !(shape_of(builtin)->flags & SHAPE_LAZY); }
bool rt_has_named_properties(Value object) {
  return shape_of(object)->count > 0 || shape_of(object)->flags & SHAPE_DICTIONARY;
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

int64_t rt_send_signal(int64_t pid, int64_t signal) { return errno_of(kill((pid_t)pid, (int)signal)); }

static double microseconds_of(struct timeval time) { return (double)time.tv_sec * 1e6 + (double)time.tv_usec; }

static double cpu_microseconds(bool of_user) {
  struct rusage usage;
  getrusage(RUSAGE_SELF, &usage);
  return microseconds_of(of_user ? usage.ru_utime : usage.ru_stime);
}

// In the order of ProcessFigure, in stdlib/host/process/figures.ts.
enum { PID, PARENT_PID, USER, EFFECTIVE_USER, GROUP, EFFECTIVE_GROUP, USER_TIME, SYSTEM_TIME, RESIDENT_BYTES };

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
  case RESIDENT_BYTES:
    return (double)platform_resident_bytes();
  default:
    return cpu_microseconds(figure == USER_TIME);
  }
}

Value rt_platform_name(void) { return rt_string_from_c(platform_name); }

Value rt_architecture_name(void) {
#if defined(__aarch64__)
  return rt_string_from_c("arm64");
#else
  return rt_string_from_c("x64");
#endif
}

Value rt_glibc_version(void) {
  const char *version = platform_glibc_version();
  return version ? rt_string_from_c(version) : UNDEFINED;
}

static void append_library(void *list, const char *path) { rt_append((Value)list, rt_string_from_c(path)); }

Value rt_shared_objects(void) {
  Value list = new_empty_array(KIND_ARRAY_ANY);
  platform_list_libraries(append_library, (void *)list);
  return list;
}

Value rt_resource_usage(bool of_thread) {
  struct rusage usage;
  getrusage(of_thread ? RUSAGE_THREAD : RUSAGE_SELF, &usage);
  double figures[] = {microseconds_of(usage.ru_utime),
                      microseconds_of(usage.ru_stime),
                      usage.ru_maxrss,
                      usage.ru_ixrss,
                      usage.ru_idrss,
                      usage.ru_isrss,
                      usage.ru_minflt,
                      usage.ru_majflt,
                      usage.ru_nswap,
                      usage.ru_inblock,
                      usage.ru_oublock,
                      usage.ru_msgsnd,
                      usage.ru_msgrcv,
                      usage.ru_nsignals,
                      usage.ru_nvcsw,
                      usage.ru_nivcsw};
  Value items = new_empty_array(KIND_ARRAY_ANY);
  for (size_t i = 0; i < sizeof figures / sizeof *figures; i++) rt_append(items, box_number(figures[i]));
  return items;
}

// Other programs show the memory in which the arguments arrived, so the title is cut to fit there.
void rt_set_process_title(Value title) {
  static char *start;
  static size_t room;
  if (!start) {
    start = system_argv[0];
    room = strchr(system_argv[system_argc - 1], 0) + 1 - start;
    char *copy = memcpy(system_allocate(room), start, room);
    for (int i = 0; i < system_argc; i++) system_argv[i] = copy + (system_argv[i] - start);
  }
  const char *text = string_to_c(title);
  strncpy(start, text, room - 1);
  platform_name_process(text);
}
