// The lives of threads.
#include "threads/threads.h"
#include "text/text.h"
#include <stdio.h>
#include <string.h>

// What C code may use beyond the last check of the stack, and what lies above the outermost frame.
#define STACK_MARGIN ((size_t)1 << 20)

extern const void *rt_outermost_frame;

Thread *thread_create(void) {
  Thread *thread = region_allocate_record(sizeof *thread);
  Link *lists[] = {&thread->in_parent, &thread->children,    &thread->ports,
                   &thread->holds,     &thread->ready_ports, &thread->woken_waiters};
  for (size_t i = 0; i < sizeof lists / sizeof *lists; i++) link_clear(lists[i]);
  shared_lock_initialize(&thread->life);
  thread->id = ++region->last_thread_id;
  link_append(&region->threads, &thread->in_region);
  if (this_thread) link_append(&this_thread->children, &thread->in_parent);
  return thread;
}

void thread_wake(Thread *thread) {
  if (thread->is_rung || thread->is_stopped || thread->process == 0) return;
  thread->is_rung = true;
  platform_ring_bell(thread->process);
}

int64_t rt_open_bell(void) {
  region_require();
  int bell = platform_open_bell();
  if (bell < 0) return bell;
  region_lock();
  this_thread->process = platform_process_id();
  // There may be news already.
  thread_wake(this_thread);
  region_unlock();
  return bell;
}

void rt_silence_bell(int64_t bell) {
  platform_silence_bell((int)bell);
  region_lock();
  this_thread->is_rung = false;
  region_unlock();
}

int64_t rt_new_thread(void) {
  region_require();
  region_lock();
  Thread *thread = thread_create();
  region_unlock();
  return (int64_t)thread;
}

int64_t rt_thread_id(int64_t thread) { return thread ? ((Thread *)thread)->id : this_thread ? this_thread->id : 0; }

int64_t rt_start_thread(int64_t address, int64_t port, int64_t max_heap_kilobytes, int64_t stack_bytes) {
  Thread *thread = (Thread *)address;
  region_lock();
  thread->stack_bytes = stack_bytes;
  port_give(port, thread);
  region_unlock();
  char identity[96], heap[48];
  snprintf(identity, sizeof identity, "INGOT_THREAD=%d %lld %lld", region_descriptor, (long long)thread->id,
           (long long)port);
  snprintf(heap, sizeof heap, "INGOT_MAX_HEAP=%lldk", (long long)max_heap_kilobytes);
  char *settings[] = {identity, max_heap_kilobytes ? heap : NULL, NULL};
  return platform_start_sibling(region_descriptor, settings, stack_bytes + 2 * STACK_MARGIN);
}

// Its workers die with it.
static void stop(Thread *thread) {
  thread->is_stopped = true;
  FOR_EACH_LINK(child, &thread->children) stop(OWNER_OF(child, Thread, in_parent));
}

void rt_stop_thread(int64_t thread) {
  region_lock();
  stop((Thread *)thread);
  region_unlock();
}

static void leave_ending(int status, const char *failure) {
  region_lock();
  this_thread->has_status = true;
  this_thread->status = status;
  if (failure) strncpy(this_thread->failure, failure, sizeof this_thread->failure - 1);
  stop(this_thread);
  region_unlock();
  platform_vanish(status);
}

static Thread *find_thread(int64_t id) {
  FOR_EACH_LINK(each, &region->threads) {
    if (OWNER_OF(each, Thread, in_region)->id == id) return OWNER_OF(each, Thread, in_region);
  }
  return NULL;
}

void rt_join_threads(int64_t descriptor, int64_t id) {
  platform_become_sibling();
  char *start;
  size_t bytes;
  region_descriptor = shared_region_map((int)descriptor, &start, &bytes);
  if (region_descriptor < 0) system_fail("a worker cannot map the memory that it shares");
  region = (Region *)start;
  region_lock();
  this_thread = find_thread(id);
  if (!this_thread || this_thread->is_stopped) platform_vanish(1);
  shared_lock_take(&this_thread->life);
  region_unlock();
  system_divert_ending = leave_ending;
  if (this_thread->stack_bytes && this_thread->stack_bytes + STACK_MARGIN <= system_stack_bytes())
    rt_stack_limit = (uintptr_t)rt_outermost_frame - this_thread->stack_bytes;
}

Value rt_thread_ending(int64_t address) {
  const Thread *thread = (const Thread *)address;
  return *thread->failure     ? rt_string_from_c(thread->failure)
         : thread->has_status ? box_int32(thread->status)
                              : UNDEFINED;
}

// A worker of a dead worker may still be writing to a buffer, so nothing of its is freed until it is dead too.
static void forget(Thread *thread) {
  shared_lock_take(&thread->life);
  shared_lock_release(&thread->life);
  while (!link_is_alone(&thread->children)) forget(OWNER_OF(thread->children.next, Thread, in_parent));
  region_lock();
  waiters_remove_all(thread);
  ports_close_all(thread);
  FOR_EACH_LINK(hold, &thread->holds) hold_release(OWNER_OF(hold, Hold, in_thread));
  link_remove(&thread->in_parent);
  link_remove(&thread->in_region);
  region_free(thread, sizeof *thread);
  region_unlock();
}

void rt_forget_thread(int64_t thread) {
  rt_stop_thread(thread);
  forget((Thread *)thread);
}
