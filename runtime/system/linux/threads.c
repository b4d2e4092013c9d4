// Starting and waking the processes that stand for threads.
#include "system/linux/linux.h"
#include "system/shared.h"
#include <dirent.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/syscall.h>
#include <sys/wait.h>

// Only the kernel's own headers have these.
enum { FUTEX_WAIT = 0, FUTEX_WAKE = 1 };

// A program has no name for it, so cannot listen for it.
#define BELL_SIGNAL (SIGRTMIN + 7)
#define CHILD_STACK_BYTES (64 << 10)

void platform_await_word(uint32_t *word, int64_t nanoseconds) {
  struct timespec time = {nanoseconds / 1000000000, nanoseconds % 1000000000};
  syscall(SYS_futex, word, FUTEX_WAIT, 0, nanoseconds < 0 ? NULL : &time);
}

void platform_announce_word(uint32_t *word) { syscall(SYS_futex, word, FUTEX_WAKE, 1); }

int platform_open_bell(void) {
  sigset_t bell;
  sigemptyset(&bell);
  sigaddset(&bell, BELL_SIGNAL);
  sigprocmask(SIG_BLOCK, &bell, NULL);
  return or_errno(signalfd(-1, &bell, SFD_NONBLOCK | SFD_CLOEXEC));
}

// Aimed at the main thread, since a thread that a library started earlier may not block it.
void platform_ring_bell(int process) { syscall(SYS_tgkill, process, process, BELL_SIGNAL); }

void platform_silence_bell(int bell) {
  struct signalfd_siginfo rings[4];
  while (read(bell, rings, sizeof rings) == sizeof rings) {
  }
}

int platform_process_id(void) { return getpid(); }

typedef struct Sibling {
  int parent, failure;
  // The list ends with -1.
  int *kept;
  char **environment;
  size_t stack_bytes;
} Sibling;

// A copy of a socket or a pipe would keep its other end from seeing it close.
static int *list_kept_descriptors(int region) {
  size_t count = 0, room = 8;
  int *kept = system_allocate(room * sizeof *kept);
  kept[count++] = region;
  DIR *folder = opendir("/proc/self/fd");
  for (struct dirent *entry; folder && (entry = readdir(folder));) {
    struct stat status;
    int fd = atoi(entry->d_name);
    if (fd <= STDERR_FILENO || platform_descriptor_status(fd, &status) != 0 || !S_ISREG(status.st_mode)) continue;
    if (count + 2 > room) kept = system_reallocate(kept, (room *= 2) * sizeof *kept);
    kept[count++] = fd;
  }
  if (folder) closedir(folder);
  kept[count] = -1;
  return kept;
}

static size_t count_strings(char *const *strings) {
  size_t count = 0;
  while (strings && strings[count]) count++;
  return count;
}

// Of two variables with one name, the first counts.
static char **extend_environment(char *const *settings) {
  size_t added = count_strings(settings), own = count_strings(environ);
  char **all = system_allocate((added + own + 1) * sizeof *all);
  memcpy(all, settings, added * sizeof *all);
  if (own > 0) memcpy(all + added, environ, own * sizeof *all);
  all[added + own] = NULL;
  return all;
}

// Runs in the child, which shares the parent's memory until it has started the executable.
static int become(void *given) {
  Sibling *sibling = given;
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != sibling->parent) return 1;
  for (const int *fd = sibling->kept; *fd >= 0; fd++) fcntl(*fd, F_SETFD, 0);
  struct rlimit stack;
  if (getrlimit(RLIMIT_STACK, &stack) == 0 && stack.rlim_cur < sibling->stack_bytes) {
    stack.rlim_cur = sibling->stack_bytes < stack.rlim_max ? sibling->stack_bytes : stack.rlim_max;
    setrlimit(RLIMIT_STACK, &stack);
  }
  // This name holds even if the file has been replaced since.
  execve("/proc/self/exe", (char *[]){system_argv[0], NULL}, sibling->environment);
  sibling->failure = errno;
  return 1;
}

int platform_start_sibling(int region, char *const *settings, size_t stack_bytes) {
  Sibling sibling = {getpid(), 0, list_kept_descriptors(region), extend_environment(settings), stack_bytes};
  char *stack = system_allocate(CHILD_STACK_BYTES);
  // No handler of the parent's may run in the child.
  sigset_t all, saved;
  sigfillset(&all);
  sigprocmask(SIG_SETMASK, &all, &saved);
  int flags = CLONE_VM | CLONE_VFORK | SIGCHLD;
  int pid = or_errno(clone(become, stack + CHILD_STACK_BYTES, flags | CLONE_FS, &sibling));
  // qemu-user cannot share the current folder between processes.
  if (pid == -EINVAL) pid = or_errno(clone(become, stack + CHILD_STACK_BYTES, flags, &sibling));
  sigprocmask(SIG_SETMASK, &saved, NULL);
  if (sibling.failure) waitpid(pid, NULL, 0);
  free(stack);
  free(sibling.kept);
  free(sibling.environment);
  return sibling.failure ? -sibling.failure : pid;
}

// A terminal sends its signals to the whole group, but they are for the main thread to deal with.
void platform_become_sibling(void) {
  static const int outside[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2, SIGWINCH};
  sigset_t blocked;
  sigemptyset(&blocked);
  for (size_t i = 0; i < sizeof outside / sizeof *outside; i++) sigaddset(&blocked, outside[i]);
  sigprocmask(SIG_BLOCK, &blocked, NULL);
  platform_name_process("worker");
}

bool platform_has_robust_locks(void) {
  static enum { UNKNOWN, PRESENT, ABSENT } answer;
  // The call is refused for its size where it exists at all.
  if (answer == UNKNOWN) answer = syscall(SYS_set_robust_list, NULL, 0) != 0 && errno == EINVAL ? PRESENT : ABSENT;
  return answer == PRESENT;
}

void platform_vanish(int status) { _exit(status); }
