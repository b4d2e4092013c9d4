// What the threads of a program share: buffers, ports with their messages, and those who wait.
//
// All of the runtime's state is at fixed addresses, so each worker is a process that runs the same executable. What
// they have in common lies in one region, under one lock. Each thing there is on a list of the thread that has it, so
// that the parent can release all that a dead thread leaves behind.
//
// Nothing may be allocated on the collected heap while the lock is held, since a collection takes it to free a buffer.
#pragma once
#include "generated/intrinsics/threads.h"
#include "object/typed_array.h"
#include "ring.h"
#include "system/shared.h"
#include "system/system.h"

typedef struct Thread {
  Link in_region, in_parent;
  Link children, ports, holds;
  // What the event loop has yet to look at: ports that have news, and waiters that were notified.
  Link ready_ports, woken_waiters;
  // Its process holds this for as long as it lives.
  SharedLock life;
  int64_t id;
  size_t stack_bytes;
  int process; // 0 until it can hear its bell
  bool is_rung;
  // It must not touch what is shared again, since its process is dying, or about to be killed.
  bool is_stopped;
  bool has_status;
  int status;
  char failure[128];
} Thread;

#define SIZE_CLASS_COUNT 48

typedef struct Region {
  SharedLock lock;
  char *top, *end;
  void *free_blocks[SIZE_CLASS_COUNT];
  Link threads, broadcasters, waiters;
  int64_t last_thread_id;
} Region;

// region.c
extern Region *region;
extern Thread *this_thread;
extern int region_descriptor;

// Makes the region, with this process as its main thread, unless there is one. Throws if the system refuses.
void region_require(void);
void region_lock(void);
void region_unlock(void);

// From here on, each function needs the lock.

// Zeroed and aligned to 16 bytes. NULL if there is no room.
void *region_allocate(size_t bytes);
// The same for a small record, but it ends the program if there is no room.
void *region_allocate_record(size_t bytes);
void region_free(void *block, size_t bytes);

// threads.c
Thread *thread_create(void);
// Has its event loop look at its ready ports and woken waiters.
void thread_wake(Thread *thread);

// buffers.c
typedef struct SharedBytes {
  size_t references, size;
  int64_t max_byte_length; // -1 unless it can grow
  int64_t byte_length;     // object/array_buffer.c finds it here, just before the bytes
  uint8_t bytes[];
} SharedBytes;

// A thread's reference to shared bytes.
typedef struct Hold {
  Link in_thread;
  SharedBytes *shared;
} Hold;

SharedBytes *shared_bytes_of(Value buffer);
void shared_bytes_release(SharedBytes *shared);
void hold_release(Hold *hold);
// A new SharedArrayBuffer. This one must be called without the lock.
Value shared_bytes_to_buffer(SharedBytes *shared, Value proto);

// ports.c
void ports_close_all(Thread *thread);
void port_give(int64_t port, Thread *thread);

// waiters.c
void waiters_remove_all(Thread *thread);
