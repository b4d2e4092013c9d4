// Waiting for descriptors, with epoll.
#include "system/linux/linux.h"
#include <sys/epoll.h>
#include <sys/eventfd.h>

static int poller, waker;

// Each write to the waker is an edge, so it never has to be read.
bool poller_open(void) {
  poller = epoll_create1(EPOLL_CLOEXEC);
  waker = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
  return epoll_ctl(poller, EPOLL_CTL_ADD, waker, &(struct epoll_event){EPOLLIN | EPOLLET, {.fd = waker}}) == 0;
}

int poller_change(int fd, int from, int to) {
  struct epoll_event event = {(to & READABLE ? EPOLLIN : 0) | (to & WRITABLE ? EPOLLOUT : 0), {.fd = fd}};
  int operation = !from ? EPOLL_CTL_ADD : to ? EPOLL_CTL_MOD : EPOLL_CTL_DEL;
  return or_errno(epoll_ctl(poller, operation, fd, &event));
}

// After an error or a hang-up, it is the read or the write that tells what happened.
static int readiness_of(uint32_t events) {
  if (events & (EPOLLERR | EPOLLHUP)) return READABLE | WRITABLE;
  return (events & EPOLLIN ? READABLE : 0) | (events & EPOLLOUT ? WRITABLE : 0);
}

void poller_wait(int timeout, void (*report)(int fd, int readiness)) {
  static struct epoll_event events[MAX_READY_DESCRIPTORS];
  int count = epoll_wait(poller, events, MAX_READY_DESCRIPTORS, timeout);
  for (int i = 0; i < count; i++) {
    if (events[i].data.fd != waker) report(events[i].data.fd, readiness_of(events[i].events));
  }
}

void poller_wake(void) {
  int saved = errno;
  eventfd_write(waker, 1);
  errno = saved;
}
