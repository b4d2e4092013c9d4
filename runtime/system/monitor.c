// Monitors and alarms, as POSIX has them.
#include "system/monitor.h"
#include "system/platform.h"
#include "system/system.h"
#include <pthread.h>
#include <unistd.h>

struct Monitor {
  pthread_mutex_t lock;
  pthread_cond_t condition;
};

Monitor *monitor_create(void) {
  Monitor *monitor = system_allocate(sizeof *monitor);
  pthread_mutex_init(&monitor->lock, NULL);
  pthread_cond_init(&monitor->condition, NULL);
  return monitor;
}

void monitor_enter(Monitor *monitor) { pthread_mutex_lock(&monitor->lock); }
void monitor_leave(Monitor *monitor) { pthread_mutex_unlock(&monitor->lock); }
void monitor_wait(Monitor *monitor) { pthread_cond_wait(&monitor->condition, &monitor->lock); }
void monitor_notify_all(Monitor *monitor) { pthread_cond_broadcast(&monitor->condition); }

int alarm_open(Alarm *alarm) {
  int ends[2], result = platform_open_socket_pair(ends);
  if (result < 0) return result;
  *alarm = (Alarm){ends[0], ends[1], false};
  return 0;
}

// The pair holds one byte or none, so neither call can block.
void alarm_set(Alarm *alarm, bool is_on) {
  char byte = 0;
  if (is_on != alarm->is_on) UNINTERRUPTED(is_on ? write(alarm->writable, &byte, 1) : read(alarm->readable, &byte, 1));
  alarm->is_on = is_on;
}
