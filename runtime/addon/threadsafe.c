// Thread-safe functions: queues that any thread can add to, and that the event loop empties.
#include "addon/addon.h"
#include "system/monitor.h"

typedef void Deliver(Env *env, Handle function, void *context, void *data);

typedef struct Item {
  Link link;
  void *data;
} Item;

typedef struct Threadsafe {
  Task task;
  // Only the main thread touches these.
  Link among_open;
  Env *env;
  Deliver *deliver;
  Finalize *finalize;
  void *finalize_data, *context;
  uint32_t function;
  bool holds_loop;
  // These are under the lock. The record is freed when it is closed and no thread has it.
  Link items;
  size_t item_count, max_item_count, thread_count;
  bool is_closing, is_closed;
} Threadsafe;

static Link open_functions = {&open_functions, &open_functions};

static void hold_loop(Threadsafe *queue, bool holds) {
  if (queue->holds_loop != holds && !addon_is_ending) HOST(holdLoop, box_bool(holds));
  queue->holds_loop = holds;
}

static void leave_lock(Threadsafe *queue) {
  bool is_unused = queue->is_closed && queue->thread_count == 0;
  monitor_leave(addon_lock);
  if (is_unused) free(queue);
}

// Needs the lock.
static bool take_item(Threadsafe *queue, void **data) {
  if (queue->item_count == 0) return false;
  Item *item = (Item *)queue->items.next;
  link_remove(&item->link);
  *data = item->data;
  free(item);
  if (queue->item_count-- == queue->max_item_count) monitor_notify_all(addon_lock);
  return true;
}

// What was never delivered is handed back with no environment, for the add-on to free.
static void close_queue(Threadsafe *queue) {
  link_remove(&queue->among_open);
  hold_loop(queue, false);
  monitor_enter(addon_lock);
  queue->is_closing = true;
  link_remove(&queue->task.link);
  monitor_notify_all(addon_lock);
  for (void *data; take_item(queue, &data);) {
    monitor_leave(addon_lock);
    if (queue->deliver) queue->deliver(NULL, 0, queue->context, data);
    monitor_enter(addon_lock);
  }
  monitor_leave(addon_lock);
  slot_release(queue->function);
  VISIT(queue->env, {
    if (queue->finalize) queue->finalize(queue->env, queue->finalize_data, queue->context);
    monitor_enter(addon_lock);
    queue->is_closed = true;
    leave_lock(queue);
  });
}

void threadsafe_close_all(void) {
  while (!link_is_alone(&open_functions)) close_queue(OWNER_OF(open_functions.previous, Threadsafe, among_open));
}

static void deliver_item(Threadsafe *queue, void *data) {
  Value function = slot_value(queue->function);
  if (!queue->deliver) return (void)rt_call0(function, UNDEFINED);
  bool is_ignored = false;
  VISIT(queue->env, {
    queue->deliver(queue->env, function == UNDEFINED ? 0 : handle_for(function), queue->context, data);
    is_ignored = addon_exception && queue->env->version < 10;
    if (is_ignored) addon_exception = 0;
  });
  if (is_ignored) HOST(warnOfIgnoredException);
}

// One item at a time, so that microtasks run between them.
static void serve(Task *task) {
  Threadsafe *queue = (Threadsafe *)task;
  void *data = NULL;
  monitor_enter(addon_lock);
  bool has_item = !queue->is_closing && take_item(queue, &data);
  bool is_over = queue->is_closing || queue->thread_count == 0;
  if (has_item && (is_over || queue->item_count > 0)) task_post(task);
  monitor_leave(addon_lock);
  if (has_item) deliver_item(queue, data);
  else if (is_over) close_queue(queue);
}

Status napi_create_threadsafe_function(Env *env, Handle function, UNUSED Handle resource, Handle name,
                                       size_t max_item_count, size_t thread_count, void *finalize_data,
                                       Finalize *finalize, void *context, Deliver *deliver, Threadsafe **result) {
  REQUIRE_GIVEN(name && result && thread_count > 0 && (function ? is_callable(value_of(function)) : deliver != NULL));
  CATCH_THROWS();
  Threadsafe *queue = NEW_RECORD(Threadsafe, .task.run = serve, .env = env, .deliver = deliver, .finalize = finalize,
                                 .finalize_data = finalize_data, .context = context, .max_item_count = max_item_count,
                                 .thread_count = thread_count);
  queue->function = slot_take(function ? value_of(function) : UNDEFINED);
  link_clear(&queue->task.link);
  link_clear(&queue->items);
  link_append(&open_functions, &queue->among_open);
  hold_loop(queue, true);
  *result = queue;
  return report(env, OK);
}

Status napi_get_threadsafe_function_context(Threadsafe *queue, void **result) {
  *result = queue->context;
  return OK;
}

static bool is_full(const Threadsafe *queue) {
  return queue->max_item_count > 0 && queue->item_count >= queue->max_item_count && !queue->is_closing;
}

// A thread that is told of the closing has thereby released the function.
Status napi_call_threadsafe_function(Threadsafe *queue, void *data, int blocks) {
  monitor_enter(addon_lock);
  while (blocks && is_full(queue)) monitor_wait(addon_lock);
  Status status = is_full(queue)        ? QUEUE_FULL
                  : !queue->is_closing  ? OK
                  : queue->thread_count ? CLOSING
                                        : INVALID_ARGUMENT;
  if (status == CLOSING) queue->thread_count--;
  if (status == OK) {
    Item *item = NEW_RECORD(Item, .data = data);
    link_append(&queue->items, &item->link);
    queue->item_count++;
    task_post(&queue->task);
  }
  leave_lock(queue);
  return status;
}

Status napi_acquire_threadsafe_function(Threadsafe *queue) {
  monitor_enter(addon_lock);
  Status status = queue->is_closing ? CLOSING : OK;
  if (status == OK) queue->thread_count++;
  monitor_leave(addon_lock);
  return status;
}

Status napi_release_threadsafe_function(Threadsafe *queue, int aborts) {
  monitor_enter(addon_lock);
  Status status = queue->thread_count == 0 ? INVALID_ARGUMENT : OK;
  if (status == OK) queue->thread_count--;
  if (status == OK && !queue->is_closing && (aborts || queue->thread_count == 0)) {
    queue->is_closing = aborts;
    monitor_notify_all(addon_lock);
    task_post(&queue->task);
  }
  leave_lock(queue);
  return status;
}

static Status set_referenced(Env *env, Threadsafe *queue, bool holds) {
  REQUIRE_GIVEN(queue);
  CATCH_THROWS();
  if (!link_is_alone(&queue->among_open)) hold_loop(queue, holds);
  return report(env, OK);
}

Status napi_ref_threadsafe_function(Env *env, Threadsafe *queue) { return set_referenced(env, queue, true); }
Status napi_unref_threadsafe_function(Env *env, Threadsafe *queue) { return set_referenced(env, queue, false); }
