// The event loop's clock and its wait, which signals and worker threads end through a pipe.
#include "system/loop.h"
#include "generated/intrinsics/loop.h"
#include "system/system.h"
#include "text/text.h"
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

enum Readiness { READABLE = 1, WRITABLE = 2 };

static int64_t started_at;

// Unlike ignoring the signal, a handler is not passed on to child processes.
static void on_broken_pipe(UNUSED int signal) {}

static sighandler_t usual_handler(int signal) {
  if (signal == SIGINT || signal == SIGTERM) return system_end_by_signal;
  return signal == SIGPIPE ? on_broken_pipe : SIG_DFL;
}

// Otherwise the first file that is opened would take the place of one.
static void fill_standard_descriptors(void) {
  struct pollfd standard[] = {{.fd = 0}, {.fd = 1}, {.fd = 2}};
  poll(standard, 3, 0);
  for (int fd = 0; fd < 3; fd++) {
    if (standard[fd].revents & POLLNVAL) open("/dev/null", O_RDWR);
  }
}

void loop_initialize(void) {
  started_at = system_nanoseconds();
  fill_standard_descriptors();
  for (const char *each = (char[]){SIGPIPE, SIGINT, SIGTERM, 0}; *each; each++) signal(*each, usual_handler(*each));
}

int64_t rt_take_output_error(void) {
  int number = system_output_errno;
  system_output_errno = 0;
  return number;
}

double rt_elapsed_nanoseconds(void) { return (double)(system_nanoseconds() - started_at); }
double rt_time_origin(void) {
  return (double)((system_nanoseconds_since_1970() - (system_nanoseconds() - started_at)) / 1000) / 1000;
}

static int wake_pipe[2];
static bool has_wake_pipe, was_woken;

int loop_wake_descriptor(void) {
  if (!has_wake_pipe && pipe2(wake_pipe, O_CLOEXEC | O_NONBLOCK) != 0) system_fail("too many open files");
  has_wake_pipe = true;
  return wake_pipe[1];
}

static struct pollfd *polled;
static size_t polled_count, polled_capacity;

void rt_poll_add(int64_t fd, int64_t interest) {
  if (polled_count == polled_capacity) {
    polled_capacity = 2 * polled_capacity + 16;
    polled = system_reallocate(polled, polled_capacity * sizeof *polled);
  }
  short events = (interest & READABLE ? POLLIN : 0) | (interest & WRITABLE ? POLLOUT : 0);
  polled[polled_count++] = (struct pollfd){.fd = (int)fd, .events = events};
}

void rt_poll(int64_t timeout) {
  if (has_wake_pipe) rt_poll_add(wake_pipe[0], READABLE);
  if (timeout != 0) system_flush();
  if (system_output_errno) timeout = 0;
  if (timeout == 0 && polled_count == 0) return;
  bool interrupted = poll(polled, polled_count, timeout > INT32_MAX ? INT32_MAX : (int)timeout) < 0;
  was_woken = has_wake_pipe && (interrupted || polled[polled_count - 1].revents);
  polled_count = 0;
}

// After an error or a hang-up, it is the read or the write that tells what happened.
int64_t rt_poll_result(int64_t position) {
  short events = polled[position].revents;
  if (events & (POLLERR | POLLHUP | POLLNVAL)) return READABLE | WRITABLE;
  return (events & POLLIN ? READABLE : 0) | (events & POLLOUT ? WRITABLE : 0);
}

static void on_signal(int signal) {
  int saved = errno;
  // A full pipe already wakes the loop.
  (void)!write(wake_pipe[1], &(uint8_t){(uint8_t)signal}, 1);
  errno = saved;
}

int64_t rt_catch_signal(int64_t signal, bool catches) {
  loop_wake_descriptor();
  struct sigaction action = {.sa_flags = SA_RESTART};
  action.sa_handler = catches ? on_signal : usual_handler((int)signal);
  return sigaction((int)signal, &action, NULL) == 0 ? 0 : errno;
}

int64_t rt_take_signal(void) {
  for (uint8_t signal; was_woken && read(wake_pipe[0], &signal, 1) == 1;) {
    if (signal) return signal;
  }
  was_woken = false;
  return 0;
}

#define NAMED(signal) {#signal, signal}
static const struct {
  char name[11];
  uint8_t number;
} signals[] = {
    NAMED(SIGHUP),  NAMED(SIGINT),  NAMED(SIGQUIT), NAMED(SIGILL),    NAMED(SIGTRAP), NAMED(SIGABRT),  NAMED(SIGIOT),
    NAMED(SIGBUS),  NAMED(SIGFPE),  NAMED(SIGKILL), NAMED(SIGUSR1),   NAMED(SIGSEGV), NAMED(SIGUSR2),  NAMED(SIGPIPE),
    NAMED(SIGALRM), NAMED(SIGTERM), NAMED(SIGCHLD), NAMED(SIGCONT),   NAMED(SIGSTOP), NAMED(SIGTSTP),  NAMED(SIGTTIN),
    NAMED(SIGTTOU), NAMED(SIGURG),  NAMED(SIGXCPU), NAMED(SIGVTALRM), NAMED(SIGXFSZ), NAMED(SIGWINCH), NAMED(SIGPROF),
    NAMED(SIGIO),   NAMED(SIGPOLL), NAMED(SIGPWR),  NAMED(SIGSTKFLT), NAMED(SIGSYS),
};

int64_t rt_signal_number(Value name) {
  const char *text = string_to_c(name);
  for (size_t i = 0; i < sizeof signals / sizeof *signals; i++) {
    if (string_length(name) == strlen(signals[i].name) && strcmp(text, signals[i].name) == 0) return signals[i].number;
  }
  return 0;
}
