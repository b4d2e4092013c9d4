// The tasks that other threads, and the collector, leave for the event loop.
#include "addon/addon.h"
#include "system/monitor.h"

Monitor *addon_lock;

static Link tasks = {&tasks, &tasks};
// It is ringing for as long as there are tasks.
static Alarm alarm;

int64_t rt_open_addon_tasks(void) {
  addon_lock = monitor_create();
  int failure = alarm_open(&alarm);
  return failure ? failure : alarm.readable;
}

void task_post(Task *task) {
  if (!link_is_alone(&task->link)) return;
  link_append(&tasks, &task->link);
  alarm_set(&alarm, true);
}

bool rt_run_addon_task(void) {
  monitor_enter(addon_lock);
  Task *task = link_is_alone(&tasks) ? NULL : OWNER_OF(tasks.next, Task, link);
  if (task) link_remove(&task->link);
  else alarm_set(&alarm, false);
  monitor_leave(addon_lock);
  if (task) task->run(task);
  return task;
}
