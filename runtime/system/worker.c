// The threads that run blocking work. They start as they are needed.
#include "generated/intrinsics/loop.h"
#include "system/loop.h"
#include "system/platform.h"
#include "system/system.h"
#include <pthread.h>

#define MAX_WORKERS 4

typedef struct Queue {
  Work *first, *last;
  int count;
} Queue;

// The lock guards both queues and `idle_count`.
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t has_work = PTHREAD_COND_INITIALIZER;
static Queue waiting, finished;
static int idle_count, worker_count;
static Work *taken;

static void push(Queue *queue, Work *work) {
  work->next = NULL;
  *(queue->count++ ? &queue->last->next : &queue->first) = work;
  queue->last = work;
}

static Work *shift(Queue *queue) {
  if (queue->count == 0) return NULL;
  Work *work = queue->first;
  queue->first = work->next;
  queue->count--;
  return work;
}

static void *serve(void *unused) {
  pthread_mutex_lock(&lock);
  for (;;) {
    idle_count++;
    while (waiting.count == 0) pthread_cond_wait(&has_work, &lock);
    idle_count--;
    Work *work = shift(&waiting);
    pthread_mutex_unlock(&lock);
    work->run(work);
    pthread_mutex_lock(&lock);
    push(&finished, work);
    // The loop empties the queue whenever it wakes.
    if (finished.count == 1) poller_wake();
  }
  return unused;
}

static void start_worker(void) {
  worker_count += system_start_thread(serve, NULL);
  if (worker_count == 0) system_fail("cannot start a thread");
}

static int64_t last_ticket;

int64_t loop_submit_finished(Work *work) {
  work->ticket = ++last_ticket;
  pthread_mutex_lock(&lock);
  push(&finished, work);
  if (finished.count == 1) poller_wake();
  pthread_mutex_unlock(&lock);
  return last_ticket;
}

int64_t loop_submit(Work *work) {
  work->ticket = ++last_ticket;
  pthread_mutex_lock(&lock);
  push(&waiting, work);
  if (waiting.count > idle_count && worker_count < MAX_WORKERS) start_worker();
  pthread_cond_signal(&has_work);
  pthread_mutex_unlock(&lock);
  return last_ticket;
}

int64_t rt_take_finished_work(void) {
  pthread_mutex_lock(&lock);
  taken = shift(&finished);
  pthread_mutex_unlock(&lock);
  return taken ? taken->ticket : 0;
}

Value rt_finish_work(void) { return taken->finish(taken); }
