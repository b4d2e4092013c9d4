// The operations on files that Linux has its own calls for.
#include "system/linux/linux.h"
#include "system/linux/musl.h"
#include <limits.h>
#include <poll.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/random.h>
#include <sys/statfs.h>
#include <sys/sysmacros.h>
#include <sys/uio.h>

#define CLONE_REQUEST _IOW(0x94, 9, int) // FICLONE, which only the kernel's own headers have
#define MAX_COPY_BYTES (1 << 30)

static struct timespec to_timespec(struct statx_timestamp time) { return (struct timespec){time.tv_sec, time.tv_nsec}; }

int platform_file_status(int fd, const char *path, bool follows_link, FileStatus *status) {
  struct statx found;
  int flags = !path ? AT_EMPTY_PATH : follows_link ? 0 : AT_SYMLINK_NOFOLLOW;
  if (statx(path ? AT_FDCWD : fd, path ? path : "", flags, STATX_BASIC_STATS | STATX_BTIME, &found) != 0) return -errno;
  *status = (FileStatus){
      .device = makedev(found.stx_dev_major, found.stx_dev_minor),
      .mode = found.stx_mode,
      .links = found.stx_nlink,
      .user = found.stx_uid,
      .group = found.stx_gid,
      .special_device = makedev(found.stx_rdev_major, found.stx_rdev_minor),
      .block_size = found.stx_blksize,
      .inode = found.stx_ino,
      .size = found.stx_size,
      .blocks = found.stx_blocks,
      .accessed = to_timespec(found.stx_atime),
      .modified = to_timespec(found.stx_mtime),
      .changed = to_timespec(found.stx_ctime),
      .born = to_timespec(found.stx_btime),
  };
  return 0;
}

int platform_descriptor_status(int fd, struct stat *status) { return or_errno(syscall(SYS_fstat, fd, status)); }

int platform_volume_status(const char *path, VolumeStatus *status) {
  struct statfs found;
  if (statfs(path, &found) != 0) return -errno;
  *status = (VolumeStatus){found.f_type,  found.f_bsize,  found.f_frsize, found.f_blocks,
                           found.f_bfree, found.f_bavail, found.f_files,  found.f_ffree};
  return 0;
}

long platform_read_cached(int fd, void *bytes, size_t count, int64_t position) {
  return or_errno(preadv2(fd, &(struct iovec){bytes, count}, 1, position < 0 ? -1 : position, RWF_NOWAIT));
}

// Named pipes, and all pipes before Linux 6.4, refuse RWF_NOWAIT. One that polls as writable has room for PIPE_BUF.
long platform_write_at_once(int fd, const void *bytes, size_t count) {
  long written = or_errno(pwritev2(fd, &(struct iovec){(void *)bytes, count}, 1, -1, RWF_NOWAIT));
  if (written != -EOPNOTSUPP) return written;
  if (poll(&(struct pollfd){.fd = fd, .events = POLLOUT}, 1, 0) == 0) return -EAGAIN;
  return or_errno(write(fd, bytes, count < PIPE_BUF ? count : PIPE_BUF));
}

int platform_clone_file(int source, int target) { return or_errno(ioctl(target, CLONE_REQUEST, source)); }

long platform_copy_some(int source, int target) {
  return or_errno(copy_file_range(source, NULL, target, NULL, MAX_COPY_BYTES, 0));
}

int platform_open_memory_file(void) { return or_errno(memfd_create("embedded", MFD_CLOEXEC)); }

void platform_path_of_descriptor(int fd, char path[PATH_OF_DESCRIPTOR_BYTES]) {
  snprintf(path, PATH_OF_DESCRIPTOR_BYTES, "/proc/self/fd/%d", fd);
}

int platform_fill_random(void *bytes, size_t count) {
  for (size_t done = 0; done < count;) {
    long filled = UNINTERRUPTED(getrandom((char *)bytes + done, count - done, 0));
    if (filled < 0) return filled;
    done += filled;
  }
  return 0;
}
