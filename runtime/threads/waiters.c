// Atomics.wait, waitAsync and notify. All who wait are on one list, in the order of their coming.
#include "threads/threads.h"

// Over a century.
#define LONGEST_WAIT_MILLISECONDS 4e12

typedef struct Waiter {
  Link link; // on the region's list until it is notified, and then on its thread's
  Thread *thread;
  const void *address;
  uint32_t is_notified;
  bool blocks;
} Waiter;

static void *element_address(Value view, int64_t index) {
  return as_view(view)->data + (index << element_shift(kind_of(view)));
}

int64_t rt_add_waiter(Value view, int64_t index, Value expected, bool blocks) {
  uint64_t wanted = encode_element(kind_of(view), expected);
  const void *address = element_address(view, index);
  region_lock();
  bool is_equal = holds_bigints(kind_of(view))
                      ? __atomic_load_n((const uint64_t *)address, __ATOMIC_SEQ_CST) == wanted
                      : __atomic_load_n((const uint32_t *)address, __ATOMIC_SEQ_CST) == (uint32_t)wanted;
  Waiter *waiter = is_equal ? region_allocate_record(sizeof *waiter) : NULL;
  if (waiter) {
    *waiter = (Waiter){.thread = this_thread, .address = address, .blocks = blocks};
    link_append(&region->waiters, &waiter->link);
  }
  region_unlock();
  return (int64_t)waiter;
}

void rt_block_waiter(int64_t address, double milliseconds) {
  Waiter *waiter = (Waiter *)address;
  bool has_end = milliseconds < LONGEST_WAIT_MILLISECONDS;
  int64_t end = has_end ? system_nanoseconds() + (int64_t)(milliseconds * 1e6) : 0;
  while (!__atomic_load_n(&waiter->is_notified, __ATOMIC_SEQ_CST)) {
    int64_t left = has_end ? end - system_nanoseconds() : -1;
    if (has_end && left <= 0) return;
    platform_await_word(&waiter->is_notified, left);
  }
}

static void remove_waiter(Waiter *waiter) {
  link_remove(&waiter->link);
  region_free(waiter, sizeof *waiter);
}

bool rt_remove_waiter(int64_t address) {
  region_lock();
  bool is_notified = ((Waiter *)address)->is_notified;
  remove_waiter((Waiter *)address);
  region_unlock();
  return is_notified;
}

int64_t rt_first_woken_waiter(void) {
  region_lock();
  Link *list = &this_thread->woken_waiters;
  Waiter *first = link_is_alone(list) ? NULL : OWNER_OF(list->next, Waiter, link);
  region_unlock();
  return (int64_t)first;
}

int64_t rt_notify_waiters(Value view, int64_t index, double most) {
  const void *address = element_address(view, index);
  int64_t count = 0;
  region_lock();
  FOR_EACH_LINK(each, &region->waiters) {
    Waiter *waiter = OWNER_OF(each, Waiter, link);
    if (count >= most) break;
    if (waiter->address != address || waiter->thread->is_stopped) continue;
    count++;
    link_remove(each);
    link_append(&waiter->thread->woken_waiters, each);
    __atomic_store_n(&waiter->is_notified, true, __ATOMIC_SEQ_CST);
    if (waiter->blocks) platform_announce_word(&waiter->is_notified);
    else thread_wake(waiter->thread);
  }
  region_unlock();
  return count;
}

void waiters_remove_all(Thread *thread) {
  FOR_EACH_LINK(each, &thread->woken_waiters) remove_waiter(OWNER_OF(each, Waiter, link));
  FOR_EACH_LINK(each, &region->waiters) {
    if (OWNER_OF(each, Waiter, link)->thread == thread) remove_waiter(OWNER_OF(each, Waiter, link));
  }
}
