// The layer over the operating system. Only this folder and io/ make system calls; platform.h has those beyond POSIX.
#pragma once
#include "value.h"
#include <errno.h>

// The result of a system call, or its negated errno.
INLINE long or_errno(long result) { return result < 0 ? -errno : result; }

// The same, for a call that is made again when a signal interrupts it.
#define UNINTERRUPTED(call)                                                                                            \
  ({                                                                                                                   \
    long result_;                                                                                                      \
    while ((result_ = or_errno(call)) == -EINTR) {                                                                     \
    }                                                                                                                  \
    result_;                                                                                                           \
  })

// Maps zeroed memory that costs nothing until it is touched. False if the address space is refused.
bool system_map(void *address, size_t bytes);
void system_unmap(void *address, size_t bytes);
void system_prefer_huge_pages(void *address, size_t bytes);
// Gives the memory back, after which it reads as zeros. False, with nothing done, if it is not whole pages.
bool system_discard(void *address, size_t bytes);
void system_set_accessible(void *address, size_t bytes, bool accessible);
// Makes the pages around the range executable, or else writable.
bool system_set_executable(void *address, size_t bytes, bool executable);

// Has another thread fault the pages in, from the end, while the caller works from the start. It is only a
// hint: contents do not change, and the range must stay mapped.
void system_prefault(void *address, size_t bytes);
// Zeroed memory that is the contents of the file, if there is a path and the file can be given this size.
void *system_map_file(const char *path, size_t bytes);

// realloc and malloc, but they end the program if there is no memory.
__attribute__((returns_nonnull)) void *system_reallocate(void *memory, size_t bytes);
INLINE void *system_allocate(size_t bytes) { return system_reallocate(NULL, bytes); }
NORETURN void system_out_of_memory(void);

// The thread leaves every signal to the main one. False if it could not be started.
bool system_start_thread(void *(*run)(void *), void *argument);

// Unpredictable, as far as the system allows.
void system_seed(uint64_t words[2]);

size_t system_memory_bytes(void);
// The size of the processor's largest cache, or a guess.
size_t system_cache_bytes(void);
// Since some fixed moment.
int64_t system_nanoseconds(void);
INLINE double system_milliseconds(void) { return system_nanoseconds() / 1e6; }
int64_t system_nanoseconds_since_1970(void);

size_t system_stack_bytes(void);

// Gives 0 or an errno. What standard output or standard error has no room for joins its backlog.
int system_write(int fd, const void *bytes, size_t count);
// Waits for the backlog to go, if the descriptor has one, unless its reader stalls.
void system_flush(int fd);
// Must come before a descriptor is closed.
void system_forget_output(int fd);
// The handler of SIGINT and SIGTERM in a program that has none.
void system_end_by_signal(int number);

// Puts a terminal that the program has made raw back as it was. NULL until there is one. Safe in a signal handler.
extern void (*system_restore_terminal)(void);

// Runs `system_exit_report`, if there is one.
NORETURN void system_exit(int status);
extern void (*system_exit_report)(void);

// In a worker, takes the place of ending the process, and of the message if there is a failure. It does not return.
extern void (*system_divert_ending)(int status, const char *failure);

// Ends the program with a message on standard error, for what JavaScript cannot catch.
NORETURN void system_fail(const char *message);

// Must come before any static cell is read.
void system_restore_headers(void);

extern int system_argc;
extern char **system_argv;
