// What sockets, pipes, terminals and notifiers have in common. None of these calls waits.
#include "io/io.h"
#include "system/loop.h"
#include "system/platform.h"
#include <fcntl.h>
#include <unistd.h>

int64_t rt_read_some(int64_t fd, Value view) {
  size_t count;
  uint8_t *bytes = view_bytes(view, &count);
  return UNINTERRUPTED(read((int)fd, bytes, count));
}

int64_t rt_write_some(int64_t fd, Value view, int64_t count) {
  size_t room;
  const uint8_t *bytes = view_bytes(view, &room);
  return UNINTERRUPTED(write((int)fd, bytes, (size_t)count < room ? (size_t)count : room));
}

void rt_close_descriptor(int64_t fd) {
  loop_forget((int)fd);
  close((int)fd);
}

int64_t rt_set_blocking(int64_t fd, bool blocks) {
  int flags = fcntl((int)fd, F_GETFL), wanted = blocks ? flags & ~O_NONBLOCK : flags | O_NONBLOCK;
  if (flags < 0) return -errno;
  return flags == wanted ? 0 : or_errno(fcntl((int)fd, F_SETFL, wanted));
}

// In the order of DescriptorKind, in stdlib/host/loop/io.ts.
enum { UNKNOWN, PLAIN_FILE, TERMINAL, PIPE, TCP, UDP };

int64_t rt_descriptor_kind(int64_t fd) {
  struct stat status;
  if (platform_descriptor_status((int)fd, &status) != 0) return UNKNOWN;
  if (S_ISCHR(status.st_mode)) return isatty((int)fd) ? TERMINAL : PLAIN_FILE;
  if (S_ISREG(status.st_mode) || S_ISBLK(status.st_mode)) return PLAIN_FILE;
  if (S_ISFIFO(status.st_mode)) return PIPE;
  struct sockaddr_storage address;
  int type;
  if (getsockname((int)fd, (struct sockaddr *)&address, &(socklen_t){sizeof address}) != 0) return UNKNOWN;
  if (getsockopt((int)fd, SOL_SOCKET, SO_TYPE, &type, &(socklen_t){sizeof type}) != 0) return UNKNOWN;
  if (address.ss_family == AF_UNIX) return type == SOCK_STREAM ? PIPE : UNKNOWN;
  if (address.ss_family != AF_INET && address.ss_family != AF_INET6) return UNKNOWN;
  return type == SOCK_STREAM ? TCP : type == SOCK_DGRAM ? UDP : UNKNOWN;
}

int64_t rt_open_null_device(void) { return UNINTERRUPTED(open("/dev/null", O_RDWR | O_CLOEXEC)); }

int64_t rt_fill_random(Value view) {
  size_t count;
  uint8_t *bytes = view_bytes(view, &count);
  return platform_fill_random(bytes, count);
}

int64_t rt_open_notifier(void) { return platform_open_notifier(); }

int64_t rt_add_watch(int64_t notifier, Value path) {
  return platform_add_watch((int)notifier, is_string(path) ? string_to_c(path) : (const char *)as_view(path)->data);
}

void rt_remove_watch(int64_t notifier, int64_t watch) { platform_remove_watch((int)notifier, (int)watch); }

static void append_notice(void *list, int watch, int notice, const char *name) {
  rt_append((Value)list, box_int(watch));
  rt_append((Value)list, box_int(notice));
  rt_append((Value)list, string_from_latin1(name, strlen(name)));
}

Value rt_read_notices(int64_t notifier) {
  Value list = new_empty_array(KIND_ARRAY_ANY);
  platform_read_notices((int)notifier, append_notice, (void *)list);
  return list;
}
