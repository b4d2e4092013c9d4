// Standard output's buffer, and the ways of ending that flush it.
#include "system/system.h"
#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

#define FATAL_STATUS 134

void (*system_exit_report)(void), (*system_restore_terminal)(void);

static char output[1 << 14];
static volatile size_t output_count;
int system_output_errno;

static void write_fully(int fd, const char *bytes, size_t count) {
  while (count > 0) {
    ssize_t written = write(fd, bytes, count);
    if (written >= 0) {
      bytes += written;
      count -= written;
    } else if (errno == EAGAIN) {
      poll(&(struct pollfd){.fd = fd, .events = POLLOUT}, 1, -1);
    } else if (errno != EINTR) {
      if (fd == STDOUT_FILENO) system_output_errno = errno;
      return;
    }
  }
}

void system_flush(void) {
  size_t count = output_count;
  output_count = 0;
  write_fully(STDOUT_FILENO, output, count);
}

void system_end_by_signal(int number) {
  // A reader that has stalled must not keep the process alive.
  if (poll(&(struct pollfd){.fd = STDOUT_FILENO, .events = POLLOUT}, 1, 0) > 0) system_flush();
  if (system_restore_terminal) system_restore_terminal();
  signal(number, SIG_DFL);
  raise(number);
}

static bool output_is_terminal(void) {
  static int known = -1;
  if (known < 0) known = isatty(STDOUT_FILENO);
  return known;
}

void system_write(int fd, const void *bytes, size_t count) {
  bool buffered = fd == STDOUT_FILENO && count <= sizeof output && !output_is_terminal();
  if (!buffered || output_count + count > sizeof output) system_flush();
  if (!buffered) return write_fully(fd, bytes, count);
  memcpy(output + output_count, bytes, count);
  output_count += count;
}

void system_exit(int status) {
  system_flush();
  if (system_restore_terminal) system_restore_terminal();
  if (system_exit_report) system_exit_report();
  _exit(status);
}

void system_fail(const char *message) {
  system_write(STDERR_FILENO, "fatal error: ", 13);
  system_write(STDERR_FILENO, message, strlen(message));
  system_write(STDERR_FILENO, "\n", 1);
  system_exit(FATAL_STATUS);
}
