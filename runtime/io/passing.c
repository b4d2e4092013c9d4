// Passing a descriptor to another process, with the bytes on a local socket.
#include "generated/intrinsics/passing.h"
#include "io/io.h"
#include <fcntl.h>

typedef union Control {
  struct cmsghdr header;
  char bytes[CMSG_SPACE(sizeof(int))];
} Control;

int64_t rt_duplicate_descriptor(int64_t fd) { return or_errno(fcntl((int)fd, F_DUPFD_CLOEXEC, 0)); }

int64_t rt_send_with_descriptor(int64_t fd, Value view, int64_t passed) {
  struct iovec part;
  part.iov_base = view_bytes(view, &part.iov_len);
  struct msghdr message = {.msg_iov = &part, .msg_iovlen = 1};
  Control control = {{.cmsg_len = CMSG_LEN(sizeof(int)), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS}};
  if (passed >= 0) {
    memcpy(CMSG_DATA(&control.header), &(int){(int)passed}, sizeof(int));
    message.msg_control = &control;
    message.msg_controllen = sizeof control;
  }
  return UNINTERRUPTED(sendmsg((int)fd, &message, MSG_NOSIGNAL));
}

int64_t rt_receive_with_descriptor(int64_t fd, Value view, Value passed) {
  struct iovec part;
  part.iov_base = view_bytes(view, &part.iov_len);
  Control control;
  // Without the padding, which would be room for a second.
  struct msghdr message = {
      .msg_iov = &part, .msg_iovlen = 1, .msg_control = &control, .msg_controllen = CMSG_LEN(sizeof(int))};
  long count = UNINTERRUPTED(recvmsg((int)fd, &message, MSG_CMSG_CLOEXEC));
  const struct cmsghdr *header = count > 0 ? CMSG_FIRSTHDR(&message) : NULL;
  bool has_one = header && header->cmsg_type == SCM_RIGHTS && header->cmsg_len == CMSG_LEN(sizeof(int));
  memcpy(as_view(passed)->data, has_one ? (const void *)CMSG_DATA(header) : &(int){-1}, sizeof(int));
  return count;
}
