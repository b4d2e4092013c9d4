// Guard regions, by SIGSEGV; and executable pages.
#include "system/guarded.h"
#include "heap/space.h"
#include <signal.h>
#include <string.h>
#include <sys/mman.h>

// The start and the size of each.
static WordList reservations;
static void (*report_fault)(void);
static struct sigaction earlier_action;

static void handle_fault(UNUSED int signal, siginfo_t *info, UNUSED void *context) {
  for (size_t i = 0; info->si_code > 0 && i < reservations.count; i += 2) {
    if ((uintptr_t)info->si_addr - reservations.items[i] < reservations.items[i + 1]) report_fault();
  }
  // A fault happens again on return, and a signal that was sent has to be raised.
  sigaction(SIGSEGV, &earlier_action, NULL);
  if (info->si_code <= 0) raise(SIGSEGV);
}

// The signal is not blocked meanwhile, since the handler is left by a jump.
static void catch_faults(void (*on_fault)(void)) {
  report_fault = on_fault;
  sigaction(SIGSEGV, &(struct sigaction){.sa_sigaction = handle_fault, .sa_flags = SA_SIGINFO | SA_NODEFER},
            &earlier_action);
}

void *guarded_reserve(size_t bytes, void (*on_fault)(void)) {
  void *address = mmap(NULL, bytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (address == MAP_FAILED) return NULL;
  if (!report_fault) catch_faults(on_fault);
  list_push(&reservations, (uintptr_t)address);
  list_push(&reservations, bytes);
  return address;
}

// qemu-user refuses to protect no bytes.
bool guarded_open(void *address, size_t bytes) {
  return bytes == 0 || mprotect(address, bytes, PROT_READ | PROT_WRITE) == 0;
}

void guarded_release(void *address, size_t bytes) {
  uintptr_t *found = reservations.items;
  while (*found != (uintptr_t)address) found += 2;
  memmove(found, reservations.items + (reservations.count -= 2), 2 * sizeof *found);
  munmap(address, bytes);
}

void *code_map(const void *code, size_t bytes, const void *header, size_t header_bytes) {
  void *pages = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (pages == MAP_FAILED) return NULL;
  memcpy(pages, code, bytes);
  memcpy(pages, header, header_bytes);
  __builtin___clear_cache(pages, (char *)pages + bytes);
  if (mprotect(pages, bytes, PROT_READ | PROT_EXEC) == 0) return pages;
  munmap(pages, bytes);
  return NULL;
}
