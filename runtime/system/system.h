// The portable layer over the operating system.
#pragma once
#include "value.h"

// Maps zeroed memory that costs nothing until it is touched. False if the address space is refused.
bool system_map(void *address, size_t bytes);
void system_unmap(void *address, size_t bytes);
void system_prefer_huge_pages(void *address, size_t bytes);
// Gives the memory back, after which it reads as zeros. False, with nothing done, if it is not whole pages.
bool system_discard(void *address, size_t bytes);
void system_set_accessible(void *address, size_t bytes, bool accessible);

size_t system_memory_bytes(void);
// The size of the processor's largest cache, or a guess.
size_t system_cache_bytes(void);
// Since some fixed moment.
double system_milliseconds(void);

size_t system_stack_bytes(void);

// Standard output is buffered unless it is a terminal; a write to any other file flushes it first.
void system_write(int fd, const void *bytes, size_t count);
void system_flush(void);
// Why a write to standard output last failed, until the library takes it.
extern int system_output_errno;
// The handler of SIGINT and SIGTERM in a program that has none: it saves the buffered output first.
void system_end_by_signal(int number);

// Runs `system_exit_report`, if there is one, after the last flush.
NORETURN void system_exit(int status);
extern void (*system_exit_report)(void);

// Ends the program with a message on standard error, for what JavaScript cannot catch.
NORETURN void system_fail(const char *message);

extern int system_argc;
extern char **system_argv;
