// Signals. One that the program catches is queued, for the event loop to deliver.
#include "generated/intrinsics/loop.h"
#include "system/loop.h"
#include "system/platform.h"
#include "system/system.h"
#include <signal.h>

#define QUEUE_LENGTH 4096

// Handlers run only on the main thread, and never inside one another, so these need no lock.
static volatile uint8_t queue[QUEUE_LENGTH];
static volatile unsigned queued_count, taken_count;

static void enqueue(int signal) {
  // One SIGCHLD stands for any number. Children that are run one after another would otherwise fill the queue.
  unsigned waiting = queued_count - taken_count;
  bool is_repeat = signal == SIGCHLD && waiting > 0 && queue[(queued_count - 1) % QUEUE_LENGTH] == SIGCHLD;
  if (!is_repeat && waiting < QUEUE_LENGTH) queue[queued_count++ % QUEUE_LENGTH] = (uint8_t)signal;
  poller_wake();
}

// The call that raised the signal fails instead. Unlike ignoring it, a handler is not passed on to other programs.
static void let_call_fail(UNUSED int signal) {}

int64_t rt_catch_signal(int64_t signal, bool catches) {
  struct sigaction action = {.sa_flags = SA_RESTART};
  sigfillset(&action.sa_mask);
  if (catches) action.sa_handler = enqueue;
  else if (signal == SIGINT || signal == SIGTERM) action.sa_handler = system_end_by_signal;
  else action.sa_handler = signal == SIGPIPE || signal == SIGXFSZ ? let_call_fail : SIG_DFL;
  return sigaction((int)signal, &action, NULL) == 0 ? 0 : errno;
}

int64_t rt_take_signal(void) { return taken_count == queued_count ? 0 : queue[taken_count++ % QUEUE_LENGTH]; }

void signals_initialize(void) {
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, NULL);
  for (const char *each = (char[]){SIGPIPE, SIGXFSZ, SIGINT, SIGTERM, 0}; *each; each++) rt_catch_signal(*each, false);
}
