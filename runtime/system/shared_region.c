// The memory that a program shares with its workers, and locks that work across processes.
#include "heap/heap.h"
#include "system/platform.h"
#include "system/shared.h"
#include "system/system.h"
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

// Beyond the heap and its tables.
#define REGION_START ((char *)(HEAP_BASE + 2 * HEAP_RESERVED))
#define MAX_REGION_BYTES HEAP_RESERVED
// Under a limit on address space, the rest is left to the heap.
#define SHARE_OF_LIMIT 8
#define POLL_MICROSECONDS 50

_Static_assert(sizeof(pthread_mutex_t) <= sizeof(SharedLock), "a lock must have room for a mutex");

static size_t within_limit(size_t bytes, int resource, size_t share) {
  struct rlimit limit;
  return getrlimit(resource, &limit) == 0 && limit.rlim_cur / share < bytes ? limit.rlim_cur / share : bytes;
}

static int create_region(void) {
  int fd = platform_open_memory_file();
  if (fd < 0) return fd;
  size_t bytes = within_limit(within_limit(MAX_REGION_BYTES, RLIMIT_AS, SHARE_OF_LIMIT), RLIMIT_FSIZE, 1);
  int result = or_errno(ftruncate(fd, (off_t)bytes));
  if (result < 0) close(fd);
  return result < 0 ? result : fd;
}

int shared_region_map(int fd, char **start, size_t *bytes) {
  if (fd < 0 && (fd = create_region()) < 0) return fd;
  struct stat status;
  int failure = platform_descriptor_status(fd, &status);
  if (failure) return failure;
  fcntl(fd, F_SETFD, FD_CLOEXEC);
  *bytes = status.st_size;
  *start = mmap(REGION_START, *bytes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_NORESERVE, fd, 0);
  if (*start == REGION_START) {
    madvise(*start, *bytes, MADV_DONTDUMP);
    return fd;
  }
  if (*start != MAP_FAILED) munmap(*start, *bytes);
  close(fd);
  return -ENOMEM;
}

void shared_region_discard(void *address, size_t bytes) {
  if (madvise(address, bytes, MADV_REMOVE) != 0) memset(address, 0, bytes);
}

void shared_lock_initialize(SharedLock *lock) {
  memset(lock, 0, sizeof *lock);
  if (!platform_has_robust_locks()) return;
  pthread_mutexattr_t attributes;
  pthread_mutexattr_init(&attributes);
  pthread_mutexattr_setpshared(&attributes, PTHREAD_PROCESS_SHARED);
  pthread_mutexattr_setrobust(&attributes, PTHREAD_MUTEX_ROBUST);
  pthread_mutex_init((pthread_mutex_t *)lock, &attributes);
  pthread_mutexattr_destroy(&attributes);
}

// A child that is yet to be waited for counts too.
static bool is_dead(pid_t process) {
  siginfo_t info = {0};
  if (waitid(P_PID, process, &info, WEXITED | WNOHANG | WNOWAIT) == 0) return info.si_pid != 0;
  return kill(process, 0) != 0 && errno == ESRCH;
}

// Where the system does not free a dead holder's locks, a lock is its holder's process id.
static void take_by_polling(pid_t *holder) {
  for (pid_t seen = 0;
       !__atomic_compare_exchange_n(holder, &seen, getpid(), false, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST);) {
    if (is_dead(seen)) continue;
    usleep(POLL_MICROSECONDS);
    seen = 0;
  }
}

void shared_lock_take(SharedLock *lock) {
  if (!platform_has_robust_locks()) take_by_polling((pid_t *)lock);
  else if (pthread_mutex_lock((pthread_mutex_t *)lock) == EOWNERDEAD) pthread_mutex_consistent((pthread_mutex_t *)lock);
}

void shared_lock_release(SharedLock *lock) {
  if (platform_has_robust_locks()) pthread_mutex_unlock((pthread_mutex_t *)lock);
  else __atomic_store_n((pid_t *)lock, 0, __ATOMIC_SEQ_CST);
}
