// The event loop's clock, and its wait for descriptors, signals and finished work.
#include "system/loop.h"
#include "generated/intrinsics/loop.h"
#include "system/platform.h"
#include "system/system.h"
#include <fcntl.h>
#include <poll.h>
#include <string.h>
#include <sys/resource.h>

#define MAX_OPEN_FILES (1 << 20)

static int64_t started_at;

// Otherwise the first file that is opened would take the place of one.
static void fill_standard_descriptors(void) {
  struct pollfd standard[] = {{.fd = 0}, {.fd = 1}, {.fd = 2}};
  poll(standard, 3, 0);
  for (int fd = 0; fd < 3; fd++) {
    if (standard[fd].revents & POLLNVAL) open("/dev/null", O_RDWR);
  }
}

static void raise_descriptor_limit(void) {
  struct rlimit limit;
  if (getrlimit(RLIMIT_NOFILE, &limit) != 0 || limit.rlim_cur == limit.rlim_max) return;
  limit.rlim_cur = limit.rlim_max == RLIM_INFINITY ? MAX_OPEN_FILES : limit.rlim_max;
  setrlimit(RLIMIT_NOFILE, &limit);
}

// The loop takes its own descriptors now, so that it goes on when the program has taken all the others.
void loop_initialize(void) {
  started_at = system_nanoseconds();
  fill_standard_descriptors();
  raise_descriptor_limit();
  if (!poller_open()) system_fail("too many open files");
  signals_initialize();
}

double rt_elapsed_nanoseconds(void) { return (double)(system_nanoseconds() - started_at); }
double rt_clock_origin(void) { return (double)started_at; }
double rt_time_origin(void) {
  return (double)((system_nanoseconds_since_1970() - (system_nanoseconds() - started_at)) / 1000) / 1000;
}

// The poller hears of a change only before the next wait, so pausing and resuming within a turn is free.
typedef struct Descriptor {
  uint8_t wanted, registered, ready; // Readiness bits
  bool is_changed;                   // it is in `changed`
} Descriptor;

static Descriptor *descriptors;
// Each list has room for every descriptor, and holds none twice.
static int *changed, *ready;
static size_t capacity, changed_count, ready_count, registered_count;

static void make_room(size_t fd) {
  size_t old = capacity;
  capacity = 2 * fd + 16;
  descriptors = system_reallocate(descriptors, capacity * sizeof *descriptors);
  memset(descriptors + old, 0, (capacity - old) * sizeof *descriptors);
  changed = system_reallocate(changed, capacity * sizeof *changed);
  ready = system_reallocate(ready, capacity * sizeof *ready);
}

void rt_set_interest(int64_t fd, int64_t interest) {
  if ((size_t)fd >= capacity) make_room(fd);
  Descriptor *descriptor = &descriptors[fd];
  descriptor->wanted = (uint8_t)interest;
  if (!descriptor->is_changed) changed[changed_count++] = (int)fd;
  descriptor->is_changed = true;
}

static bool register_interest(int fd) {
  Descriptor *descriptor = &descriptors[fd];
  if (descriptor->wanted == descriptor->registered) return true;
  if (poller_change(fd, descriptor->registered, descriptor->wanted) != 0 && descriptor->wanted) return false;
  registered_count += !descriptor->registered - !descriptor->wanted;
  descriptor->registered = descriptor->wanted;
  return true;
}

// What was found ready in this turn is forgotten too, since the number may be given to another file at once.
void loop_forget(int fd) {
  if ((size_t)fd >= capacity) return;
  descriptors[fd].wanted = descriptors[fd].ready = 0;
  register_interest(fd);
}

static void note_ready(int fd, int readiness) {
  if (!descriptors[fd].ready) ready[ready_count++] = fd;
  descriptors[fd].ready |= readiness;
}

// A descriptor that the poller refuses is a file, or is not open. Neither blocks, so it is ready on every turn.
static void register_changes(void) {
  size_t refused_count = 0;
  for (size_t i = 0; i < changed_count; i++) {
    int fd = changed[i];
    descriptors[fd].is_changed = !register_interest(fd);
    if (descriptors[fd].is_changed) note_ready(changed[refused_count++] = fd, READABLE | WRITABLE);
  }
  changed_count = refused_count;
}

int64_t rt_poll(int64_t timeout) {
  while (ready_count > 0) descriptors[ready[--ready_count]].ready = 0;
  register_changes();
  if (ready_count > 0) timeout = 0;
  if (timeout != 0 || registered_count > 0) poller_wait(timeout > INT32_MAX ? INT32_MAX : (int)timeout, note_ready);
  return (int64_t)ready_count;
}

int64_t rt_ready_descriptor(int64_t index) { return ready[index]; }
int64_t rt_readiness_of(int64_t fd) { return descriptors[fd].ready; }

void rt_sleep(double milliseconds) {
  int64_t nanoseconds = (int64_t)(milliseconds * 1e6);
  struct timespec left = {nanoseconds / 1000000000, nanoseconds % 1000000000};
  UNINTERRUPTED(nanosleep(&left, &left));
}
