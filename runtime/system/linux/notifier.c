// Hearing of changes to files, with inotify.
#include "system/linux/linux.h"
#include <sys/inotify.h>

#define CHANGES (IN_ATTRIB | IN_MODIFY)
#define RENAMES (IN_CREATE | IN_DELETE | IN_DELETE_SELF | IN_MOVE_SELF | IN_MOVED_FROM | IN_MOVED_TO)

int platform_open_notifier(void) { return or_errno(inotify_init1(IN_NONBLOCK | IN_CLOEXEC)); }

int platform_add_watch(int notifier, const char *path) {
  return or_errno(inotify_add_watch(notifier, path, CHANGES | RENAMES));
}

void platform_remove_watch(int notifier, int watch) { inotify_rm_watch(notifier, watch); }

static int notice_of(uint32_t mask) {
  if (mask & IN_Q_OVERFLOW) return NOTICE_OVERFLOW;
  if (mask & IN_IGNORED) return NOTICE_ENDED;
  return mask & ~CHANGES ? NOTICE_RENAMED : NOTICE_CHANGED;
}

void platform_read_notices(int notifier, void (*report)(void *context, int watch, int notice, const char *name),
                           void *context) {
  _Alignas(struct inotify_event) char records[1 << 14];
  long count = UNINTERRUPTED(read(notifier, records, sizeof records));
  for (long at = 0; at < count;) {
    const struct inotify_event *event = (const struct inotify_event *)(records + at);
    report(context, event->wd, notice_of(event->mask), event->len > 0 ? event->name : "");
    at += sizeof *event + event->len;
  }
}
