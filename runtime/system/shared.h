// What the system does for threads that are processes: memory that they share, its locks, and waking one another.
#pragma once
#include "value.h"

// shared_region.c. The region lies at the same address in each process, so it can hold plain pointers.

// Maps the region that the descriptor stands for, or a new one if that is negative. Gives the descriptor, or a negated
// errno. It reads as zeros, and costs nothing until it is touched.
int shared_region_map(int fd, char **start, size_t *bytes);
// Gives whole pages back, for every process. They read as zeros afterwards.
void shared_region_discard(void *address, size_t bytes);

// A process that dies while it holds one of these lets go of it.
typedef struct SharedLock {
  uint64_t opaque[8];
} SharedLock;

void shared_lock_initialize(SharedLock *lock);
void shared_lock_take(SharedLock *lock);
void shared_lock_release(SharedLock *lock);

// linux/threads.c. A function that can fail gives a negated errno.

// Returns once the word is not zero, or after the time, or for no reason. A negative time has no end.
void platform_await_word(uint32_t *word, int64_t nanoseconds);
void platform_announce_word(uint32_t *word);

// A descriptor that becomes readable when any process rings this one's bell, until the bell is silenced.
int platform_open_bell(void);
void platform_ring_bell(int process);
void platform_silence_bell(int bell);
int platform_process_id(void);

// Runs this executable again, as a child that shares the current folder, keeps `region` and the open files, hears no
// signal from outside, and dies with this process. `settings` are added to the environment. Gives its process id.
int platform_start_sibling(int region, char *const *settings, size_t stack_bytes);
// The first thing for such a child to do.
void platform_become_sibling(void);
// Whether the system frees the mutexes of a process that dies. qemu-user does not.
bool platform_has_robust_locks(void);
NORETURN void platform_vanish(int status);
