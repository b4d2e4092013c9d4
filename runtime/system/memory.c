// Memory from the system, and from malloc.
#include "system/system.h"
#include <fcntl.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#ifndef MADV_POPULATE_WRITE
#define MADV_POPULATE_WRITE 23 // an older kernel refuses it, which does no harm
#endif
#define PIECE_BYTES ((size_t)2 << 20)
#define USUAL_CACHE_BYTES (16 << 20)

void system_out_of_memory(void) { system_fail("out of memory"); }

void *system_reallocate(void *memory, size_t bytes) {
  if (!(memory = realloc(memory, bytes ? bytes : 1))) system_out_of_memory();
  return memory;
}

bool system_map(void *address, size_t bytes) {
  void *memory = mmap(address, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (memory != address && memory != MAP_FAILED) munmap(memory, bytes);
  return memory == address;
}

void system_unmap(void *address, size_t bytes) { munmap(address, bytes); }

void system_prefer_huge_pages(void *address, size_t bytes) { madvise(address, bytes, MADV_HUGEPAGE); }

static bool is_whole_pages(const void *address, size_t bytes) {
  return ((uintptr_t)address | bytes) % sysconf(_SC_PAGESIZE) == 0;
}

bool system_discard(void *address, size_t bytes) {
  return is_whole_pages(address, bytes) && madvise(address, bytes, MADV_DONTNEED) == 0;
}

void system_set_accessible(void *address, size_t bytes, bool accessible) {
  if (is_whole_pages(address, bytes)) mprotect(address, bytes, accessible ? PROT_READ | PROT_WRITE : PROT_NONE);
}

bool system_set_executable(void *address, size_t bytes, bool executable) {
  uintptr_t skipped = (uintptr_t)address % sysconf(_SC_PAGESIZE);
  return mprotect((char *)address - skipped, skipped + bytes, PROT_READ | (executable ? PROT_EXEC : PROT_WRITE)) == 0;
}

void *system_map_file(const char *path, size_t bytes) {
  int fd = path ? open(path, O_RDWR) : -1;
  bool has_file = fd >= 0 && posix_fallocate(fd, 0, (off_t)bytes) == 0;
  void *memory = mmap(NULL, bytes, PROT_READ | PROT_WRITE, has_file ? MAP_SHARED : MAP_PRIVATE | MAP_ANONYMOUS,
                      has_file ? fd : -1, 0);
  if (memory == MAP_FAILED) system_out_of_memory();
  if (fd >= 0) close(fd);
  return memory;
}

typedef struct Range {
  char *start, *end;
} Range;

static void *populate(void *given) {
  Range range = *(Range *)given;
  free(given);
  for (; (size_t)(range.end - range.start) >= PIECE_BYTES; range.end -= PIECE_BYTES) {
    if (madvise(range.end - PIECE_BYTES, PIECE_BYTES, MADV_POPULATE_WRITE) != 0) break;
  }
  return NULL;
}

void system_prefault(void *address, size_t bytes) {
  Range *range = system_allocate(sizeof *range);
  *range = (Range){address, (char *)address + bytes};
  if (!system_start_thread(populate, range)) free(range);
}

size_t system_memory_bytes(void) { return (size_t)sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE); }

size_t system_cache_bytes(void) {
#ifdef _SC_LEVEL3_CACHE_SIZE
  long bytes = sysconf(_SC_LEVEL3_CACHE_SIZE);
  if (bytes > 0) return bytes;
#endif
  return USUAL_CACHE_BYTES;
}
