// Preloaded into a program, this counts the descriptors that it names to the system in order to wait for them.
// Reading the variable POLLED_DESCRIPTORS gives the count so far.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <sys/epoll.h>

#define REAL(name) ((__typeof__(name) *)dlsym(RTLD_NEXT, #name))

char *getenv(const char *name);
static long count;

int poll(struct pollfd *descriptors, nfds_t length, int timeout) {
  count += length;
  return REAL(poll)(descriptors, length, timeout);
}

int epoll_ctl(int poller, int operation, int fd, struct epoll_event *event) {
  count++;
  return REAL(epoll_ctl)(poller, operation, fd, event);
}

char *getenv(const char *name) {
  static char text[32];
  if (strcmp(name, "POLLED_DESCRIPTORS") != 0) return REAL(getenv)(name);
  snprintf(text, sizeof text, "%ld", count);
  return text;
}
