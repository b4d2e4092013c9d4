// Linux's system calls, made at once or on a worker. Their meaning is left to the library.
#include "io/io.h"
#include "system/loop.h"
#include <sys/syscall.h>
#include <sys/uio.h>
#include <unistd.h>

#define MAX_ARGUMENTS 6
#define MAX_CACHED_READ_BYTES (256 << 10)

enum CallFlag {
  FLUSHES = 1, // it may wait or write, so buffered standard output goes first
  COUNTED = 2, // the result is how many bytes of the output were filled
  ONCE = 4,    // it is not repeated after EINTR
};

// In the order of Call, in stdlib/node/system/calls.ts. `output` counts from 1 to the argument that a worker fills.
static const struct {
  uint16_t number;
  uint8_t flags, output;
} calls[] = {
    {SYS_read, COUNTED, 2},    {SYS_pread64, COUNTED, 2},
    {SYS_write, FLUSHES, 0},   {SYS_pwrite64, 0, 0},
    {SYS_openat, 0, 0},        {SYS_close, ONCE, 0},
    {SYS_statx, 0, 5},         {SYS_statfs, 0, 2},
    {SYS_faccessat, 0, 0},     {SYS_getdents64, COUNTED, 2},
    {SYS_mkdirat, 0, 0},       {SYS_unlinkat, 0, 0},
    {SYS_renameat, 0, 0},      {SYS_linkat, 0, 0},
    {SYS_symlinkat, 0, 0},     {SYS_readlinkat, COUNTED, 3},
    {SYS_fchmodat, 0, 0},      {SYS_fchmod, 0, 0},
    {SYS_fchownat, 0, 0},      {SYS_utimensat, 0, 0},
    {SYS_ftruncate, 0, 0},     {SYS_fsync, 0, 0},
    {SYS_fdatasync, 0, 0},     {SYS_getrandom, COUNTED, 1},
    {SYS_inotify_init1, 0, 0}, {SYS_inotify_add_watch, 0, 0},
    {SYS_socket, 0, 0},        {SYS_socketpair, 0, 0},
    {SYS_bind, 0, 0},          {SYS_listen, 0, 0},
    {SYS_accept4, 0, 0},       {SYS_connect, 0, 0},
    {SYS_shutdown, 0, 0},      {SYS_setsockopt, 0, 0},
    {SYS_getsockopt, 0, 0},    {SYS_getsockname, 0, 0},
    {SYS_getpeername, 0, 0},   {SYS_fcntl, 0, 0},
    {SYS_ioctl, FLUSHES, 0},   {SYS_ppoll, FLUSHES, 0},
    {SYS_pidfd_open, 0, 0},    {SYS_wait4, 0, 0},
    {SYS_uname, 0, 0},         {SYS_sched_getaffinity, 0, 0},
    {SYS_getpriority, 0, 0},   {SYS_setpriority, 0, 0},
};

typedef struct Request {
  int call;
  long words[MAX_ARGUMENTS];
  size_t sizes[MAX_ARGUMENTS]; // of what a word points at; 0 for an integer
} Request;

// The request must be on the stack, where its pointers keep their cells in place.
static void read_request(Request *request, Value array) {
  *request = (Request){.call = (int)unbox_int(dense_element(array, 0))};
  for (uint32_t i = 0; i + 1 < as_array(array)->length; i++) {
    Value argument = dense_element(array, i + 1);
    if (is_number(argument)) {
      request->words[i] = unbox_int(argument);
    } else if (is_string(argument)) {
      request->words[i] = (long)as_storage(string_to_utf8(argument, &request->sizes[i]))->items;
      request->sizes[i]++;
    } else {
      request->words[i] = (long)view_bytes(argument, &request->sizes[i]);
    }
  }
  bool reads_input = calls[request->call].number == SYS_read && request->words[0] == STDIN_FILENO;
  if (reads_input || calls[request->call].flags & FLUSHES) system_flush();
}

static long perform(const Request *request) {
  const long *words = request->words;
  for (;;) {
    long result = syscall(calls[request->call].number, words[0], words[1], words[2], words[3], words[4], words[5]);
    if (result >= 0) return result;
    if (errno != EINTR) return -errno;
    if (calls[request->call].flags & ONCE) return 0;
  }
}

int64_t rt_system_call(Value array) {
  Request request;
  read_request(&request, array);
  return perform(&request);
}

typedef struct CallWork {
  Work work;
  Request request;
  long result;
} CallWork;

static void run_call(Work *work) { ((CallWork *)work)->result = perform(&((CallWork *)work)->request); }
static Value give_address(Work *work) { return box_int((int64_t)work); }

// Reads at once what the kernel has at hand, which is much cheaper than going to a worker. Gives -1 if that cannot be
// done.
static long read_cached(const Request *request) {
  const long *words = request->words;
  int number = calls[request->call].number, fd = (int)words[0];
  if ((number != SYS_read && number != SYS_pread64) || words[2] > MAX_CACHED_READ_BYTES) return -1;
  struct iovec target = {(void *)words[1], words[2]};
  long count = preadv2(fd, &target, 1, number == SYS_read ? -1 : words[3], RWF_NOWAIT);
  if (count < 0 || count == words[2]) return count;
  // The rest of a file may be on the disk, and programs count on getting all that they ask of one.
  return number == SYS_pread64 || lseek(fd, -count, SEEK_CUR) >= 0 ? -1 : count;
}

int64_t rt_start_system_call(Value array) {
  Request request;
  read_request(&request, array);
  CallWork *work = system_allocate(sizeof *work);
  *work = (CallWork){.work = {.run = run_call, .finish = give_address}, .result = read_cached(&request)};
  if (work->result >= 0) return loop_submit_finished(&work->work);
  for (int i = 0; i < MAX_ARGUMENTS; i++) {
    if (request.sizes[i] == 0) continue;
    void *copy = system_allocate(request.sizes[i]);
    if (i + 1 != calls[request.call].output) memcpy(copy, (void *)request.words[i], request.sizes[i]);
    request.words[i] = (long)copy;
  }
  work->request = request;
  return loop_submit(&work->work);
}

int64_t rt_finish_system_call(int64_t address, Value array) {
  CallWork *work = (CallWork *)address;
  const Request *request = &work->request;
  long result = work->result;
  int output = calls[request->call].output;
  if (output > 0 && result >= 0 && request->sizes[output - 1] > 0) {
    size_t room, count = calls[request->call].flags & COUNTED ? (size_t)result : request->sizes[output - 1];
    uint8_t *bytes = view_bytes(dense_element(array, output), &room);
    // The buffer may have shrunk meanwhile.
    if (room > 0) memcpy(bytes, (void *)request->words[output - 1], count < room ? count : room);
  }
  for (int i = 0; i < MAX_ARGUMENTS; i++) {
    if (request->sizes[i] > 0) free((void *)request->words[i]);
  }
  free(work);
  return result;
}
