// Terminals: their size, and their raw mode, which is undone however the program ends.
#include "io/io.h"
#include "system/platform.h"
#include <fcntl.h>
#include <signal.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

bool rt_is_terminal(int64_t fd) { return isatty((int)fd); }

int64_t rt_terminal_size(int64_t fd, bool rows) {
  struct winsize size;
  return ioctl((int)fd, TIOCGWINSZ, &size) != 0 ? -errno : rows ? size.ws_row : size.ws_col;
}

// A terminal that has been made raw. It has a descriptor of its own, since the program may close the one that it used.
typedef struct Terminal {
  struct Terminal *next;
  dev_t device;
  int fd;
  volatile bool is_raw;
  struct termios usual;
} Terminal;

static Terminal *volatile terminals;

// The last to be changed goes first, since /dev/tty is a second name for one of the others. A process in the
// background would be stopped by SIGTTOU.
static void restore_terminals(void) {
  signal(SIGTTOU, SIG_IGN);
  for (Terminal *terminal = terminals; terminal; terminal = terminal->next) {
    if (terminal->is_raw) tcsetattr(terminal->fd, TCSANOW, &terminal->usual);
  }
}

static Terminal *find_terminal(int fd) {
  struct stat status;
  struct termios usual;
  if (tcgetattr(fd, &usual) != 0 || platform_descriptor_status(fd, &status) != 0) return NULL;
  for (Terminal *known = terminals; known; known = known->next) {
    if (known->device != status.st_rdev) continue;
    if (!known->is_raw) known->usual = usual;
    return known;
  }
  int own = fcntl(fd, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
  if (own < 0) return NULL;
  Terminal *terminal = system_allocate(sizeof *terminal);
  *terminal = (Terminal){terminals, status.st_rdev, own, false, usual};
  system_restore_terminal = restore_terminals;
  return terminals = terminal;
}

// Output is still translated, so that a newline starts a line.
int64_t rt_set_raw_mode(int64_t fd, bool is_raw) {
  Terminal *terminal = find_terminal((int)fd);
  if (!terminal) return -errno;
  if (terminal->is_raw == is_raw && !is_raw) return 0;
  struct termios settings = terminal->usual;
  if (is_raw) {
    settings.c_iflag &= ~(BRKINT | ICRNL | INPCK | ISTRIP | IXON);
    settings.c_oflag |= ONLCR;
    settings.c_cflag |= CS8;
    settings.c_lflag &= ~(ECHO | ICANON | IEXTEN | ISIG);
    settings.c_cc[VMIN] = 1;
    settings.c_cc[VTIME] = 0;
  }
  // A signal may come at any moment, so it counts as raw from before the change until after the change back.
  terminal->is_raw = true;
  long result = UNINTERRUPTED(tcsetattr((int)fd, TCSADRAIN, &settings));
  if (result == 0) terminal->is_raw = is_raw;
  return result;
}
