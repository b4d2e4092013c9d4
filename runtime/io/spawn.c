// Starts child processes, and waits for them.
#include "io/io.h"
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#define MAX_SCATTERED_DESCRIPTOR 255

typedef struct Child {
  const char *file, *directory;
  char **args, **environment;
  int *descriptors, descriptor_count;
  bool is_detached;
  long user, group;
} Child;

static char **copy_strings(Value array) {
  uint32_t count = as_array(array)->length;
  char **strings = system_allocate((count + 1) * sizeof *strings);
  for (uint32_t i = 0; i < count; i++) {
    const char *text = string_to_c(dense_element(array, i));
    strings[i] = strcpy(system_allocate(strlen(text) + 1), text);
  }
  strings[count] = NULL;
  return strings;
}

static void free_strings(char **strings) {
  for (char **each = strings; *each; each++) free(*each);
  free(strings);
}

// The sources move out of the way first, since one may be the target of another.
static bool place_descriptors(int *sources, int count) {
  for (int fd = 0; fd < count; fd++) {
    if (sources[fd] >= 0 && (sources[fd] = fcntl(sources[fd], F_DUPFD_CLOEXEC, count)) < 0) return false;
  }
  for (int fd = 0; fd < count; fd++) {
    if (sources[fd] < 0) continue;
    if (dup2(sources[fd], fd) < 0) return false;
    if (fd <= STDERR_FILENO) fcntl(fd, F_SETFL, fcntl(fd, F_GETFL) & ~O_NONBLOCK);
  }
  return true;
}

// Runs in the child, which shares the parent's memory. Returns only on failure.
static void become(const Child *child) {
  for (int number = 1; number < NSIG; number++) signal(number, SIG_DFL);
  if (child->is_detached) setsid();
  if (!place_descriptors(child->descriptors, child->descriptor_count)) return;
  if (child->directory && chdir(child->directory) != 0) return;
  if (!platform_become_user(child->user, child->group)) return;
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, NULL);
  environ = child->environment; // the search uses the child's PATH
  execvp(child->file, child->args);
}

// The child sends its failure through a socket that closes if it succeeds. Its memory would not do under qemu-user,
// whose `vfork` is a `fork`.
static __attribute__((noinline)) int64_t start(const Child *child) {
  int ends[2], failure = -platform_open_socket_pair(ends);
  if (failure) return -failure;
  pid_t pid = vfork();
  if (pid == 0) {
    int report = ends[1] < child->descriptor_count ? fcntl(ends[1], F_DUPFD_CLOEXEC, child->descriptor_count) : ends[1];
    if (report >= 0) become(child);
    _exit(write(report < 0 ? ends[1] : report, &errno, sizeof errno) < 0 ? 126 : 127);
  }
  failure = pid < 0 ? errno : 0;
  close(ends[1]);
  if (pid > 0 && read(ends[0], &failure, sizeof failure) > 0) waitpid(pid, NULL, 0);
  close(ends[0]);
  return failure ? -failure : pid;
}

// What this program inherited is not for its children. Such descriptors have low numbers, or follow one another.
static void keep_inherited_descriptors(void) {
  static bool is_done;
  for (int fd = STDERR_FILENO + 1; !is_done; fd++)
    is_done = fcntl(fd, F_SETFD, FD_CLOEXEC) != 0 && fd >= MAX_SCATTERED_DESCRIPTOR;
}

int64_t rt_spawn(Value file, Value args, Value environment, Value directory, Value descriptors, bool is_detached,
                 int64_t user, int64_t group) {
  int count = (int)as_array(descriptors)->length;
  Child child = {.file = string_to_c(file),
                 .directory = directory == UNDEFINED ? NULL : string_to_c(directory),
                 .args = copy_strings(args),
                 .environment = copy_strings(environment),
                 .descriptors = system_allocate(count * sizeof(int)),
                 .descriptor_count = count,
                 .is_detached = is_detached,
                 .user = user,
                 .group = group};
  for (int i = 0; i < count; i++) child.descriptors[i] = (int)unbox_int(dense_element(descriptors, i));
  for (int i = 0; i < count; i++) system_flush(child.descriptors[i]);
  keep_inherited_descriptors();

  // No handler of the parent's may run in the child.
  sigset_t all, saved;
  sigfillset(&all);
  sigprocmask(SIG_SETMASK, &all, &saved);
  char **own_environment = environ;
  int64_t result = start(&child);
  environ = own_environment;
  sigprocmask(SIG_SETMASK, &saved, NULL);

  free_strings(child.args);
  free_strings(child.environment);
  free(child.descriptors);
  return result;
}

Value rt_reap(int64_t pid) {
  int status;
  long found = UNINTERRUPTED(waitpid((pid_t)pid, &status, WNOHANG));
  if (found == 0) return UNDEFINED;
  if (found < 0) system_fail("lost track of a child process");
  return box_int(WIFSIGNALED(status) ? -WTERMSIG(status) : WEXITSTATUS(status));
}

static bool has_ended(pid_t pid) {
  siginfo_t info = {0};
  return waitid(P_PID, pid, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0;
}

// The signal is held back from the look at the child until the wait, so that it cannot fall between them.
void rt_await_child(int64_t pid, Value descriptors, Value interests, int64_t timeout) {
  uint32_t count = as_array(descriptors)->length;
  struct pollfd *polled = system_allocate(count * sizeof *polled);
  for (uint32_t i = 0; i < count; i++) {
    int64_t interest = unbox_int(dense_element(interests, i));
    short events = (interest & READABLE ? POLLIN : 0) | (interest & WRITABLE ? POLLOUT : 0);
    polled[i] = (struct pollfd){.fd = (int)unbox_int(dense_element(descriptors, i)), .events = events};
  }
  sigset_t held, saved;
  sigemptyset(&held);
  sigaddset(&held, SIGCHLD);
  sigprocmask(SIG_BLOCK, &held, &saved);
  struct timespec time = {timeout / 1000, timeout % 1000 * 1000000};
  if (pid < 0 || !has_ended((pid_t)pid)) ppoll(polled, count, timeout < 0 ? NULL : &time, &saved);
  sigprocmask(SIG_SETMASK, &saved, NULL);
  free(polled);
}
