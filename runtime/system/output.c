// Standard output and standard error, and the ways of ending that finish them.
//
// Nothing is held back: a write goes to the system at once. Files and terminals take all of it. What a pipe or a
// socket has no room for waits in a backlog, which the event loop sends on, so a slow reader stops nothing else.
#include "generated/intrinsics/output.h"
#include "object/typed_array.h"
#include "system/platform.h"
#include "system/system.h"
#include "text/text.h"
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define FATAL_STATUS 134
// A reader that takes nothing for this long has stalled, and is not waited for until it takes some more.
#define PATIENCE_MILLISECONDS 1000
// A program that writes without heeding the backlog is slowed to its reader's pace from the first size on, and waits
// even for one that has stalled from the second.
#define LONG_BACKLOG ((size_t)16 << 20)
#define MAX_BACKLOG ((size_t)1 << 30)

void (*system_exit_report)(void), (*system_restore_terminal)(void);
void (*system_divert_ending)(int status, const char *failure);

typedef struct Output {
  int fd;
  bool can_fill, is_stalled;
  char *backlog;
  size_t start, end, room;
  double taken_bytes; // in all, written or not
} Output;

static Output storage[3];
// By descriptor; NULL until it is first used. The two are one if they lead to the same pipe, which keeps their order.
static Output *outputs[3];

static Output *open_output(int fd) {
  struct stat own, other;
  int other_fd = STDOUT_FILENO + STDERR_FILENO - fd;
  bool can_fill = platform_descriptor_status(fd, &own) == 0 && (S_ISFIFO(own.st_mode) || S_ISSOCK(own.st_mode));
  bool is_shared = can_fill && outputs[other_fd] && platform_descriptor_status(other_fd, &other) == 0 &&
                   own.st_dev == other.st_dev && own.st_ino == other.st_ino;
  storage[fd] = (Output){.fd = fd, .can_fill = can_fill};
  return outputs[fd] = is_shared ? outputs[other_fd] : &storage[fd];
}

static bool is_standard(int fd) { return fd == STDOUT_FILENO || fd == STDERR_FILENO; }
static Output *output_of(int fd) { return outputs[fd] ? outputs[fd] : open_output(fd); }
static size_t backlog_of(const Output *output) { return output->end - output->start; }

static bool await_room(int fd, int timeout) {
  return UNINTERRUPTED(poll(&(struct pollfd){.fd = fd, .events = POLLOUT}, 1, timeout)) > 0;
}

// These give 0 or an errno.

static int write_fully(int fd, const char *bytes, size_t count) {
  while (count > 0) {
    long written = UNINTERRUPTED(write(fd, bytes, count));
    if (written == -EAGAIN) await_room(fd, -1);
    else if (written < 0) return (int)-written;
    else bytes += written, count -= written;
  }
  return 0;
}

// Moves `*done` past what there is room for.
static int write_most(Output *output, const char *bytes, size_t *done, size_t count) {
  while (*done < count) {
    long written = platform_write_at_once(output->fd, bytes + *done, count - *done);
    if (written < 0) return written == -EAGAIN || written == -EINTR ? 0 : (int)-written;
    *done += written;
    output->is_stalled = false;
  }
  return 0;
}

// After a failure there is nobody to keep the rest for.
static int send_backlog(Output *output) {
  int failure = write_most(output, output->backlog, &output->start, output->end);
  if (output->backlog && (failure || backlog_of(output) == 0)) {
    free(output->backlog);
    output->backlog = NULL;
    output->start = output->end = output->room = 0;
  }
  return failure;
}

static int shorten_backlog(Output *output, size_t limit) {
  for (;;) {
    int failure = send_backlog(output);
    bool must_wait = backlog_of(output) > MAX_BACKLOG;
    if (backlog_of(output) <= limit || (output->is_stalled && !must_wait)) return failure;
    output->is_stalled = !await_room(output->fd, must_wait ? -1 : PATIENCE_MILLISECONDS);
  }
}

static void add_to_backlog(Output *output, const char *bytes, size_t count) {
  if (output->end + count > output->room) {
    size_t kept = backlog_of(output);
    if (kept > 0) memmove(output->backlog, output->backlog + output->start, kept);
    output->backlog = system_reallocate(output->backlog, output->room = kept + count + kept / 2);
    output->start = 0;
    output->end = kept;
  }
  memcpy(output->backlog + output->end, bytes, count);
  output->end += count;
}

int system_write(int fd, const void *bytes, size_t count) {
  if (!is_standard(fd)) return write_fully(fd, bytes, count);
  Output *output = output_of(fd);
  output->taken_bytes += count;
  if (!output->can_fill) return write_fully(fd, bytes, count);
  size_t done = 0;
  int failure = shorten_backlog(output, LONG_BACKLOG);
  if (!failure && backlog_of(output) == 0) failure = write_most(output, bytes, &done, count);
  if (!failure && done < count) add_to_backlog(output, (const char *)bytes + done, count - done);
  return failure;
}

void system_flush(int fd) {
  if (is_standard(fd) && (outputs[STDOUT_FILENO] || outputs[STDERR_FILENO])) shorten_backlog(output_of(fd), 0);
}

void system_forget_output(int fd) {
  if (!is_standard(fd)) return;
  system_flush(fd);
  for (int each = STDOUT_FILENO; each <= STDERR_FILENO; each++) {
    if (each == fd || outputs[each] == &storage[fd]) outputs[each] = NULL;
  }
  free(storage[fd].backlog);
  storage[fd] = (Output){0};
}

int64_t rt_write_text(int64_t fd, Value text) {
  size_t count;
  Value bytes = string_to_utf8(text, &count);
  return system_write((int)fd, as_storage(bytes)->items, count);
}

int64_t rt_write_bytes(int64_t fd, Value view, int64_t most) {
  size_t count;
  const uint8_t *bytes = view_bytes(view, &count);
  return system_write((int)fd, bytes, most >= 0 && (size_t)most < count ? (size_t)most : count);
}

int64_t rt_output_backlog(int64_t fd) { return is_standard((int)fd) ? (int64_t)backlog_of(output_of((int)fd)) : 0; }
double rt_output_total(int64_t fd) { return is_standard((int)fd) ? output_of((int)fd)->taken_bytes : 0; }
int64_t rt_send_backlog(int64_t fd) { return send_backlog(output_of((int)fd)); }

void rt_make_output_block(int64_t fd) {
  if (!is_standard((int)fd)) return;
  Output *output = output_of((int)fd);
  while (send_backlog(output) == 0 && backlog_of(output) > 0) await_room(output->fd, -1);
  output->can_fill = false;
}

void system_end_by_signal(int number) {
  if (system_restore_terminal) system_restore_terminal();
  signal(number, SIG_DFL);
  raise(number);
}

void system_exit(int status) {
  if (system_restore_terminal) system_restore_terminal();
  if (system_exit_report) system_exit_report();
  system_flush(STDOUT_FILENO);
  system_flush(STDERR_FILENO);
  if (system_divert_ending) system_divert_ending(status, NULL);
  _exit(status);
}

void system_fail(const char *message) {
  if (system_divert_ending) system_divert_ending(FATAL_STATUS, message);
  system_flush(STDERR_FILENO);
  // Not through the backlog, for which there may be no memory.
  write_fully(STDERR_FILENO, "fatal error: ", 13);
  write_fully(STDERR_FILENO, message, strlen(message));
  write_fully(STDERR_FILENO, "\n", 1);
  system_exit(FATAL_STATUS);
}
