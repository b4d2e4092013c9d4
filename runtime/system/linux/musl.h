// The calls of Linux's that musl has only from 1.2.5.
#pragma once
#include "system/linux/linux.h"
#include <sys/syscall.h>
#include <sys/uio.h>

#ifndef STATX_BTIME
enum { STATX_BASIC_STATS = 0x7ff, STATX_BTIME = 0x800 };

struct statx_timestamp {
  int64_t tv_sec;
  uint32_t tv_nsec;
};

struct statx {
  uint32_t stx_mask, stx_blksize;
  uint64_t stx_attributes;
  uint32_t stx_nlink, stx_uid, stx_gid;
  uint16_t stx_mode;
  uint64_t stx_ino, stx_size, stx_blocks, stx_attributes_mask;
  struct statx_timestamp stx_atime, stx_btime, stx_ctime, stx_mtime;
  uint32_t stx_rdev_major, stx_rdev_minor, stx_dev_major, stx_dev_minor;
  uint64_t unused[14];
};

static inline int statx(int folder, const char *path, int flags, unsigned mask, struct statx *status) {
  return syscall(SYS_statx, folder, path, flags, mask, status);
}
#endif

#ifndef RWF_NOWAIT
enum { RWF_NOWAIT = 8 };

// A kernel that lacks the call answers as one that lacks the flag.
static inline long transfer_parts(long call, int fd, const struct iovec *parts, int count, off_t position, int flags) {
  long done = syscall(call, fd, parts, count, position, 0, flags);
  if (done < 0 && errno == ENOSYS) errno = EOPNOTSUPP;
  return done;
}
#define preadv2(...) transfer_parts(SYS_preadv2, __VA_ARGS__)
#define pwritev2(...) transfer_parts(SYS_pwritev2, __VA_ARGS__)
#endif
