// Clocks, threads, entropy and the stack's limit.
#include "system/system.h"
#include <pthread.h>
#include <signal.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

int system_argc;
char **system_argv;

static int64_t read_clock(clockid_t clock) {
  struct timespec time;
  clock_gettime(clock, &time);
  return (int64_t)time.tv_sec * 1000000000 + time.tv_nsec;
}

int64_t system_nanoseconds(void) { return read_clock(CLOCK_MONOTONIC); }
int64_t system_nanoseconds_since_1970(void) { return read_clock(CLOCK_REALTIME); }

// A thread inherits the mask of signals.
bool system_start_thread(void *(*run)(void *), void *argument) {
  sigset_t all, saved;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &saved);
  pthread_t thread;
  bool started = pthread_create(&thread, NULL, run, argument) == 0;
  pthread_sigmask(SIG_SETMASK, &saved, NULL);
  if (started) pthread_detach(thread);
  return started;
}

void system_seed(uint64_t words[2]) {
  if (getentropy(words, 2 * sizeof *words) == 0) return;
  words[0] = (uint64_t)system_nanoseconds_since_1970() * 0x9e3779b97f4a7c15;
  words[1] = (words[0] ^ getpid()) * 0x9e3779b97f4a7c15;
}

size_t system_stack_bytes(void) {
  struct rlimit limit;
  return getrlimit(RLIMIT_STACK, &limit) == 0 ? limit.rlim_cur : 1 << 20;
}
