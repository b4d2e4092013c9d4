// How the threads of one process wait for one another, and wake the event loop.
#pragma once
#include "value.h"

// A lock with a condition.
typedef struct Monitor Monitor;

Monitor *monitor_create(void);
void monitor_enter(Monitor *monitor);
void monitor_leave(Monitor *monitor);
void monitor_wait(Monitor *monitor);
void monitor_notify_all(Monitor *monitor);

// A descriptor that is readable for as long as the alarm is on. Its users must hold a lock.
typedef struct Alarm {
  int readable, writable;
  bool is_on;
} Alarm;

// Gives 0 or a negated errno.
int alarm_open(Alarm *alarm);
void alarm_set(Alarm *alarm, bool is_on);
