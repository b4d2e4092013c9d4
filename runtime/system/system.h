// The portable layer over the operating system.
#pragma once
#include "value.h"

// Reserves zeroed memory that costs nothing until it is touched, at `address` unless that is NULL.
// Returns NULL if it cannot.
void *system_reserve(void *address, size_t bytes);

size_t system_stack_bytes(void);

// Standard output is buffered unless it is a terminal; a write to any other file flushes it first.
void system_write(int fd, const void *bytes, size_t count);
void system_flush(void);

// Runs `system_exit_report`, if there is one, after the last flush.
NORETURN void system_exit(int status);
extern void (*system_exit_report)(void);

// Ends the program with a message on standard error, for what JavaScript cannot catch.
NORETURN void system_fail(const char *message);

extern int system_argc;
extern char **system_argv;
