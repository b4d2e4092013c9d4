// The numbers that this system gives to errors, signals and flags, by their names.
#include "generated/intrinsics/constants.h"
#include "system/system.h"
#include "text/text.h"
#include <dlfcn.h>
#include <fcntl.h>
#include <netdb.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

// Each list is one string of names and one array of values, which takes less room than a table of both.
#define NAME(constant) #constant " "
#define VALUE(constant) constant,
#define GROUP(LIST, Type)                                                                                              \
  static const char LIST##_NAMES[] = LIST(NAME);                                                                       \
  static const Type LIST##_VALUES[] = {LIST(VALUE)}

// clang-format off
// Where two names have one number, the first is the one that is reported.
#define ERRORS(X) \
  X(E2BIG) X(EACCES) X(EADDRINUSE) X(EADDRNOTAVAIL) X(EAFNOSUPPORT) X(EAGAIN) X(EALREADY) X(EBADF) X(EBADMSG) X(EBUSY) \
  X(ECANCELED) X(ECHILD) X(ECONNABORTED) X(ECONNREFUSED) X(ECONNRESET) X(EDEADLK) X(EDESTADDRREQ) X(EDOM) X(EDQUOT) \
  X(EEXIST) X(EFAULT) X(EFBIG) X(EHOSTUNREACH) X(EIDRM) X(EILSEQ) X(EINPROGRESS) X(EINTR) X(EINVAL) X(EIO) X(EISCONN) \
  X(EISDIR) X(ELOOP) X(EMFILE) X(EMLINK) X(EMSGSIZE) X(EMULTIHOP) X(ENAMETOOLONG) X(ENETDOWN) X(ENETRESET) \
  X(ENETUNREACH) X(ENFILE) X(ENOBUFS) X(ENODATA) X(ENODEV) X(ENOENT) X(ENOEXEC) X(ENOLCK) X(ENOLINK) X(ENOMEM) \
  X(ENOMSG) X(ENOPROTOOPT) X(ENOSPC) X(ENOSR) X(ENOSTR) X(ENOSYS) X(ENOTCONN) X(ENOTDIR) X(ENOTEMPTY) X(ENOTSOCK) \
  X(ENOTSUP) X(ENOTTY) X(ENXIO) X(EOPNOTSUPP) X(EOVERFLOW) X(EPERM) X(EPIPE) X(EPROTO) X(EPROTONOSUPPORT) \
  X(EPROTOTYPE) X(ERANGE) X(EROFS) X(ESPIPE) X(ESRCH) X(ESTALE) X(ETIME) X(ETIMEDOUT) X(ETXTBSY) X(EWOULDBLOCK) \
  X(EXDEV) X(EHOSTDOWN) X(ESHUTDOWN) X(ESOCKTNOSUPPORT)

#define SIGNALS(X) \
  X(SIGHUP) X(SIGINT) X(SIGQUIT) X(SIGILL) X(SIGTRAP) X(SIGABRT) X(SIGIOT) X(SIGBUS) X(SIGFPE) X(SIGKILL) X(SIGUSR1) \
  X(SIGSEGV) X(SIGUSR2) X(SIGPIPE) X(SIGALRM) X(SIGTERM) X(SIGCHLD) X(SIGSTKFLT) X(SIGCONT) X(SIGSTOP) X(SIGTSTP) \
  X(SIGTTIN) X(SIGTTOU) X(SIGURG) X(SIGXCPU) X(SIGXFSZ) X(SIGVTALRM) X(SIGPROF) X(SIGWINCH) X(SIGIO) X(SIGPOLL) \
  X(SIGPWR) X(SIGSYS)

#define FLAGS(X) \
  X(O_RDONLY) X(O_WRONLY) X(O_RDWR) X(O_CREAT) X(O_EXCL) X(O_NOCTTY) X(O_TRUNC) X(O_APPEND) X(O_DIRECTORY) \
  X(O_NOATIME) X(O_NOFOLLOW) X(O_SYNC) X(O_DSYNC) X(O_DIRECT) X(O_NONBLOCK) \
  X(RTLD_LAZY) X(RTLD_NOW) X(RTLD_GLOBAL) X(RTLD_LOCAL) X(AI_ADDRCONFIG) X(AI_ALL) X(AI_V4MAPPED)
// clang-format on

GROUP(ERRORS, uint8_t);
GROUP(SIGNALS, uint8_t);
GROUP(FLAGS, int);

// The name's position in the list, or -1.
static int find_name(const char *names, Value name) {
  const char *text = string_to_c(name);
  size_t length = strlen(text);
  for (int index = 0; *names && length == string_length(name); index++) {
    size_t span = strcspn(names, " ");
    if (span == length && memcmp(names, text, length) == 0) return index;
    names += span + 1;
  }
  return -1;
}

static Value name_of(const char *names, const uint8_t *values, int64_t number, const char *fallback) {
  for (size_t span; *names; names += span + 1) {
    span = strcspn(names, " ");
    if (*values++ == number) return string_from_latin1(names, span);
  }
  return rt_string_from_c(fallback);
}

int64_t rt_error_number(Value name) {
  int index = find_name(ERRORS_NAMES, name);
  return index < 0 ? 0 : ERRORS_VALUES[index];
}

int64_t rt_signal_number(Value name) {
  int index = find_name(SIGNALS_NAMES, name);
  return index < 0 ? 0 : SIGNALS_VALUES[index];
}

int64_t rt_system_flag(Value name) {
  int index = find_name(FLAGS_NAMES, name);
  return index < 0 ? 0 : FLAGS_VALUES[index];
}

Value rt_error_code(int64_t number) { return name_of(ERRORS_NAMES, ERRORS_VALUES, number, "UNKNOWN"); }
Value rt_signal_name(int64_t number) { return name_of(SIGNALS_NAMES, SIGNALS_VALUES, number, ""); }
Value rt_error_codes(void) { return string_from_latin1(ERRORS_NAMES, sizeof ERRORS_NAMES - 2); }
Value rt_signal_names(void) { return string_from_latin1(SIGNALS_NAMES, sizeof SIGNALS_NAMES - 2); }

Value rt_error_description(int64_t number) {
  char text[128] = "";
  strncat(text, strerror((int)number), sizeof text - 1);
  text[0] |= 'a' - 'A';
  return rt_string_from_c(text);
}
