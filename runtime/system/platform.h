// What POSIX does not offer, or offers only slowly. Each system has a folder that provides it, such as linux/.
//
// Unless it says otherwise, a function that can fail gives a negated errno.
#pragma once
#include "value.h"
#include <sys/socket.h>
#include <sys/stat.h>
#include <time.h>

// poller.c. The cost of a wait depends on how many descriptors are ready, and not on how many are watched.
enum Readiness { READABLE = 1, WRITABLE = 2 };
#define MAX_READY_DESCRIPTORS 1024

bool poller_open(void);
// From one set of Readiness bits to another. It fails for what can never block, such as a file.
int poller_change(int fd, int from, int to);
// Calls `report` for at most MAX_READY_DESCRIPTORS. A negative timeout has no end. A signal ends the wait.
void poller_wait(int timeout, void (*report)(int fd, int readiness));
// Ends the current wait, or the next. Any thread or signal handler may call it.
void poller_wake(void);

// files.c
typedef struct FileStatus {
  uint64_t device, mode, links, user, group, special_device, block_size, inode, size, blocks;
  struct timespec accessed, modified, changed, born;
} FileStatus;

typedef struct VolumeStatus {
  uint64_t type, block_size, fragment_size, blocks, free_blocks, available_blocks, files, free_files;
} VolumeStatus;

// Of the descriptor if `path` is NULL.
int platform_file_status(int fd, const char *path, bool follows_link, FileStatus *status);
// `fstat`, which is a function of glibc's only from 2.33.
int platform_descriptor_status(int fd, struct stat *status);
int platform_volume_status(const char *path, VolumeStatus *status);
// Reads only what the system has in memory. A negative position is the file's own.
long platform_read_cached(int fd, void *bytes, size_t count, int64_t position);
// Writes to a pipe or socket that other processes share, without waiting and without changing its mode.
long platform_write_at_once(int fd, const void *bytes, size_t count);
// Makes `target` share the blocks of `source`.
int platform_clone_file(int source, int target);
// Copies within the system from one position to the other. Gives the count, which may be short or 0 at any point.
long platform_copy_some(int source, int target);
// An empty file that has no name and needs no disk.
int platform_open_memory_file(void);
// A path by which this process can open the descriptor's file again.
#define PATH_OF_DESCRIPTOR_BYTES 32
void platform_path_of_descriptor(int fd, char path[PATH_OF_DESCRIPTOR_BYTES]);
int platform_fill_random(void *bytes, size_t count);

// sockets.c. These descriptors do not block, and no child inherits them.
int platform_open_socket(int family, int type);
int platform_accept(int listener);
// Both ends block.
int platform_open_socket_pair(int ends[2]);
// The TCP option for the idle time before the first probe.
extern const int platform_keep_alive_delay_option;
// False if the address is not that of an interface's hardware.
bool platform_hardware_address(const struct sockaddr *address, uint8_t bytes[6]);

// notifier.c. One descriptor, which does not block, reports the changes to any number of files and folders.
// In the order of Notice, in stdlib/node/system/notifier.ts.
enum Notice { NOTICE_CHANGED = 1, NOTICE_RENAMED = 2, NOTICE_ENDED = 4, NOTICE_OVERFLOW = 8 };

int platform_open_notifier(void);
// Gives the number of the watch, which is the same for every path to one file.
int platform_add_watch(int notifier, const char *path);
void platform_remove_watch(int notifier, int watch);
// `name` is empty for what is watched itself.
void platform_read_notices(int notifier, void (*report)(void *context, int watch, int notice, const char *name),
                           void *context);

// process.c
bool platform_executable_path(char *path); // which has room for PATH_MAX
size_t platform_resident_bytes(void);
// Gives the process the name that other programs show. The caller has already overwritten its arguments.
void platform_name_process(const char *title);
// For a child of vfork, in which libc's functions would change the parent's threads too. -1 changes nothing.
bool platform_become_user(int64_t user, int64_t group);
// Must come, on the main thread, before a user, a group, a host or a service is looked up by libc.
void platform_prepare_lookups(void);
// Of the C library, or NULL if that is not GNU's.
const char *platform_glibc_version(void);
void platform_list_libraries(void (*report)(void *context, const char *path), void *context);
extern const char platform_name[];

// machine.c
typedef struct Processor {
  char model[128];
  double megahertz;
  double user, nice, system, idle, interrupts; // in milliseconds
} Processor;

// The caller frees the list.
Processor *platform_processors(size_t *count);
int platform_usable_processors(void);
double platform_uptime(void);
double platform_free_memory(void);
// What the process's container may use, or 0 if nothing limits that; and what it does use.
double platform_memory_limit(void);
double platform_memory_charged(void);
