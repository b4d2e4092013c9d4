#include "system/system.h"
#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

#define FATAL_STATUS 134
#define USUAL_CACHE_BYTES (16 << 20)

int system_argc;
char **system_argv;
void (*system_exit_report)(void);

static char output[1 << 14];
static volatile size_t output_count;
int system_output_errno;

bool system_map(void *address, size_t bytes) {
  void *memory = mmap(address, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (memory != address && memory != MAP_FAILED) munmap(memory, bytes);
  return memory == address;
}

void system_unmap(void *address, size_t bytes) { munmap(address, bytes); }

void system_prefer_huge_pages(void *address, size_t bytes) { madvise(address, bytes, MADV_HUGEPAGE); }

static bool is_whole_pages(const void *address, size_t bytes) {
  return ((uintptr_t)address | bytes) % sysconf(_SC_PAGESIZE) == 0;
}

bool system_discard(void *address, size_t bytes) {
  return is_whole_pages(address, bytes) && madvise(address, bytes, MADV_DONTNEED) == 0;
}

void system_set_accessible(void *address, size_t bytes, bool accessible) {
  if (is_whole_pages(address, bytes)) mprotect(address, bytes, accessible ? PROT_READ | PROT_WRITE : PROT_NONE);
}

size_t system_memory_bytes(void) { return (size_t)sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE); }

size_t system_cache_bytes(void) {
#ifdef _SC_LEVEL3_CACHE_SIZE
  long bytes = sysconf(_SC_LEVEL3_CACHE_SIZE);
  if (bytes > 0) return bytes;
#endif
  return USUAL_CACHE_BYTES;
}

double system_milliseconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * 1e3 + now.tv_nsec / 1e6;
}

size_t system_stack_bytes(void) {
  struct rlimit limit;
  return getrlimit(RLIMIT_STACK, &limit) == 0 ? limit.rlim_cur : 1 << 20;
}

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
  if (system_exit_report) system_exit_report();
  _exit(status);
}

void system_fail(const char *message) {
  system_write(STDERR_FILENO, "fatal error: ", 13);
  system_write(STDERR_FILENO, message, strlen(message));
  system_write(STDERR_FILENO, "\n", 1);
  system_exit(FATAL_STATUS);
}
