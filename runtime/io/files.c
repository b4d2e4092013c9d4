// Operations on files, made at once or on a worker. stdlib/node/system/calls.ts says what each takes and gives.
#include "io/io.h"
#include "system/loop.h"
#include <dirent.h>
#include <fcntl.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <unistd.h>

#define MAX_ARGUMENTS 3
#define MAX_CACHED_READ_BYTES (256 << 10)
#define MAX_SECONDS 0x1p62
#define COPY_BYTES (64 << 10)

// In the order of Call.
typedef enum Call {
  READ,
  WRITE,
  OPEN,
  CLOSE,
  STAT,
  LINK_STAT,
  OPEN_STAT,
  VOLUME_STAT,
  ACCESS,
  LIST_DIRECTORY,
  MAKE_DIRECTORY,
  MAKE_TEMPORARY_DIRECTORY,
  REMOVE_DIRECTORY,
  UNLINK,
  RENAME,
  LINK,
  SYMLINK,
  READ_LINK,
  REAL_PATH,
  CHANGE_MODE,
  CHANGE_OPEN_MODE,
  CHANGE_OWNER,
  CHANGE_LINK_OWNER,
  CHANGE_OPEN_OWNER,
  CHANGE_TIMES,
  CHANGE_LINK_TIMES,
  CHANGE_OPEN_TIMES,
  TRUNCATE,
  SYNC,
  SYNC_DATA,
  COPY_CONTENTS,
  CLONE_CONTENTS,
} Call;

// A number, or the bytes of a path or a view.
typedef struct Argument {
  double number;
  char *bytes;
  size_t size;
} Argument;

typedef struct Request {
  Call call;
  Argument arguments[MAX_ARGUMENTS];
  long result;
  // From malloc, for a call that gives bytes. `result` is then their count.
  char *output;
} Request;

// These fill the view that is their second argument.
static bool fills_view(Call call) { return call == READ || (call >= STAT && call <= VOLUME_STAT); }

// The request must be on the stack, where its pointers keep their cells in place.
static void read_request(Request *request, Value array) {
  *request = (Request){.call = (Call)unbox_int(dense_element(array, 0))};
  for (uint32_t i = 0; i + 1 < as_array(array)->length; i++) {
    Value given = dense_element(array, i + 1);
    Argument *argument = &request->arguments[i];
    if (is_number(given)) {
      argument->number = unbox_number(given);
    } else if (is_string(given)) {
      argument->bytes = (char *)as_storage(string_to_utf8(given, &argument->size))->items;
      argument->size++;
    } else {
      argument->bytes = (char *)view_bytes(given, &argument->size);
    }
  }
  int fd = (int)request->arguments[0].number;
  if (request->call == WRITE) system_flush(fd);
  if (request->call != CLOSE) return;
  system_forget_output(fd);
  loop_forget(fd);
}

// In the order of Status, in stdlib/node/fs/stats.ts.
static int store_file_status(int fd, const char *path, bool follows_link, char *record) {
  FileStatus found;
  int result = platform_file_status(fd, path, follows_link, &found);
  if (result < 0) return result;
  double figures[] = {found.device,
                      found.mode,
                      found.links,
                      found.user,
                      found.group,
                      found.special_device,
                      found.block_size,
                      found.inode >> 32,
                      (uint32_t)found.inode,
                      found.size,
                      found.blocks,
                      found.accessed.tv_sec,
                      found.accessed.tv_nsec,
                      found.modified.tv_sec,
                      found.modified.tv_nsec,
                      found.changed.tv_sec,
                      found.changed.tv_nsec,
                      found.born.tv_sec,
                      found.born.tv_nsec};
  memcpy(record, figures, sizeof figures);
  return 0;
}

static bool is_dots(const char *name) { return strcmp(name, ".") == 0 || strcmp(name, "..") == 0; }

static long list_directory(Request *request, const char *path) {
  DIR *directory = opendir(path);
  if (!directory) return -errno;
  size_t count = 0, room = 0;
  request->output = system_allocate(room);
  for (struct dirent *entry; errno = 0, (entry = readdir(directory));) {
    if (is_dots(entry->d_name)) continue;
    size_t size = strlen(entry->d_name) + 1;
    if (count + 1 + size > room) request->output = system_reallocate(request->output, room = 2 * room + 1 + size);
    request->output[count++] = (char)entry->d_type;
    memcpy(request->output + count, entry->d_name, size);
    count += size;
  }
  long result = errno ? -errno : (long)count;
  closedir(directory);
  return result;
}

static long make_temporary_directory(Request *request, const char *prefix) {
  request->output = strcat(strcpy(system_allocate(strlen(prefix) + sizeof "XXXXXX"), prefix), "XXXXXX");
  return mkdtemp(request->output) ? (long)strlen(request->output) : -errno;
}

// An invalid date leaves the time as it is.
static struct timespec to_time(double seconds) {
  if (!isfinite(seconds)) return (struct timespec){0, isnan(seconds) ? UTIME_OMIT : UTIME_NOW};
  seconds = fmax(-MAX_SECONDS, fmin(seconds, MAX_SECONDS));
  double whole = floor(seconds);
  return (struct timespec){(time_t)whole, (long)fmin((seconds - whole) * 1e9, 999999999)};
}

static long change_times(Call call, const Argument *arguments) {
  struct timespec times[] = {to_time(arguments[1].number), to_time(arguments[2].number)};
  if (call == CHANGE_OPEN_TIMES) return or_errno(futimens((int)arguments[0].number, times));
  return or_errno(utimensat(AT_FDCWD, arguments[0].bytes, times, call == CHANGE_TIMES ? 0 : AT_SYMLINK_NOFOLLOW));
}

// The system stops early between some volumes, and in files that do not know their size. Reading finds the true end.
static long copy_contents(int source, int target) {
  while (platform_copy_some(source, target) > 0) {
  }
  char bytes[COPY_BYTES];
  for (;;) {
    long count = UNINTERRUPTED(read(source, bytes, sizeof bytes));
    if (count <= 0) return count;
    for (long done = 0, written; done < count; done += written) {
      if ((written = UNINTERRUPTED(write(target, bytes + done, count - done))) < 0) return written;
    }
  }
}

static long attempt(Request *request) {
  const Argument *arguments = request->arguments;
  int fd = (int)arguments[0].number;
  const char *path = arguments[0].bytes;
  char *bytes = arguments[1].bytes;
  size_t size = arguments[1].size;
  if (request->call >= CHANGE_TIMES && request->call <= CHANGE_OPEN_TIMES)
    return change_times(request->call, arguments);
  int64_t second = (int64_t)arguments[1].number, third = (int64_t)arguments[2].number;
  switch (request->call) {
  case READ:
    return or_errno(third < 0 ? read(fd, bytes, size) : pread(fd, bytes, size, third));
  case WRITE:
    return or_errno(third < 0 ? write(fd, bytes, size) : pwrite(fd, bytes, size, third));
  case OPEN:
    return or_errno(open(path, (int)second | O_CLOEXEC, (mode_t)third));
  case CLOSE:
    return close(fd) == 0 || errno == EINTR ? 0 : -errno; // it is closed even then
  case STAT:
  case LINK_STAT:
  case OPEN_STAT:
    return store_file_status(fd, path, request->call == STAT, bytes);
  case VOLUME_STAT:
    return platform_volume_status(path, (VolumeStatus *)bytes);
  case ACCESS:
    return or_errno(access(path, (int)second));
  case LIST_DIRECTORY:
    return list_directory(request, path);
  case MAKE_DIRECTORY:
    return or_errno(mkdir(path, (mode_t)second));
  case MAKE_TEMPORARY_DIRECTORY:
    return make_temporary_directory(request, path);
  case REMOVE_DIRECTORY:
    return or_errno(rmdir(path));
  case UNLINK:
    return or_errno(unlink(path));
  case RENAME:
    return or_errno(rename(path, bytes));
  case LINK:
    return or_errno(link(path, bytes));
  case SYMLINK:
    return or_errno(symlink(path, bytes));
  case READ_LINK:
    return or_errno(readlink(path, request->output = system_allocate(PATH_MAX), PATH_MAX));
  case REAL_PATH:
    return (request->output = realpath(path, NULL)) ? (long)strlen(request->output) : -errno;
  case CHANGE_MODE:
    return or_errno(chmod(path, (mode_t)second));
  case CHANGE_OPEN_MODE:
    return or_errno(fchmod(fd, (mode_t)second));
  case CHANGE_OWNER:
    return or_errno(chown(path, (uid_t)second, (gid_t)third));
  case CHANGE_LINK_OWNER:
    return or_errno(lchown(path, (uid_t)second, (gid_t)third));
  case CHANGE_OPEN_OWNER:
    return or_errno(fchown(fd, (uid_t)second, (gid_t)third));
  case TRUNCATE:
    return or_errno(ftruncate(fd, second));
  case SYNC:
    return or_errno(fsync(fd));
  case SYNC_DATA:
    return or_errno(fdatasync(fd));
  case COPY_CONTENTS:
    return copy_contents(fd, (int)second);
  case CLONE_CONTENTS:
    return platform_clone_file(fd, (int)second);
  default:
    return -ENOSYS;
  }
}

static void perform(Request *request) {
  do {
    free(request->output);
    request->output = NULL;
    request->result = attempt(request);
  } while (request->result == -EINTR);
}

static Value result_of(const Request *request) {
  if (request->output && request->result >= 0) return buffer_adopt(request->output, request->result);
  free(request->output);
  return box_int(request->result);
}

Value rt_file_call(Value array) {
  Request request;
  read_request(&request, array);
  perform(&request);
  return result_of(&request);
}

typedef struct CallWork {
  Work work;
  Request request;
  bool is_copy[MAX_ARGUMENTS];
} CallWork;

static void run_call(Work *work) { perform(&((CallWork *)work)->request); }
static Value give_address(Work *work) { return box_int((int64_t)work); }

// Reads at once what the system has at hand, which is much cheaper than going to a worker.
static bool read_cached(Request *request) {
  const Argument *target = &request->arguments[1];
  int fd = (int)request->arguments[0].number;
  int64_t position = (int64_t)request->arguments[2].number;
  if (request->call != READ || target->size > MAX_CACHED_READ_BYTES) return false;
  long count = request->result = platform_read_cached(fd, target->bytes, target->size, position);
  if (count <= 0 || (size_t)count == target->size) return count >= 0;
  // The rest of a file may be on the disk, and programs count on getting all that they ask of one.
  return position < 0 && lseek(fd, -count, SEEK_CUR) < 0;
}

int64_t rt_start_file_call(Value array) {
  Request request;
  read_request(&request, array);
  bool is_done = read_cached(&request);
  CallWork *work = system_allocate(sizeof *work);
  *work = (CallWork){.work = {.run = run_call, .finish = give_address}, .request = request};
  if (is_done) return loop_submit_finished(&work->work);
  for (int i = 0; i < MAX_ARGUMENTS; i++) {
    Argument *argument = &work->request.arguments[i];
    if (!argument->bytes) continue;
    Value given = dense_element(array, i + 1);
    if (!is_string(given) && view_is_pinned(given)) continue;
    argument->bytes = system_allocate(argument->size);
    work->is_copy[i] = true;
    if (i != 1 || !fills_view(request.call)) memcpy(argument->bytes, request.arguments[i].bytes, argument->size);
  }
  return loop_submit(&work->work);
}

Value rt_finish_file_call(int64_t address, Value array) {
  CallWork work = *(CallWork *)address;
  free((void *)address);
  const Request *request = &work.request;
  if (fills_view(request->call) && work.is_copy[1] && request->result >= 0) {
    size_t room, count = request->call == READ ? (size_t)request->result : request->arguments[1].size;
    uint8_t *bytes = view_bytes(dense_element(array, 2), &room);
    // The buffer may have shrunk meanwhile.
    if (room > 0) memcpy(bytes, request->arguments[1].bytes, count < room ? count : room);
  }
  for (int i = 0; i < MAX_ARGUMENTS; i++) {
    if (work.is_copy[i]) free(request->arguments[i].bytes);
  }
  return result_of(request);
}
