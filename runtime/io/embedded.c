// The files that were built into the executable.
#include "heap/space.h"
#include "io/io.h"
#include <string.h>
#include <unistd.h>

typedef struct EmbeddedFile {
  const char *path; // absolute, as it was at build time; NULL ends the table
  const char *bytes;
  size_t size;
} EmbeddedFile;

extern const EmbeddedFile program_files[] __attribute__((weak));

Value rt_embedded_paths(void) {
  Value paths = new_empty_array(KIND_ARRAY_ANY);
  for (const EmbeddedFile *file = program_files; file && file->path; file++)
    rt_append(paths, rt_string_from_c(file->path));
  return paths;
}

// Those that were added at run time have negative indices.
static WordList added_files;

int64_t rt_add_embedded(Value bytes) {
  size_t size = as_view(bytes)->length;
  EmbeddedFile *file = system_allocate(sizeof *file + size);
  *file = (EmbeddedFile){NULL, (char *)(file + 1), size};
  if (size > 0) memcpy(file + 1, as_view(bytes)->data, size);
  list_push(&added_files, (uintptr_t)file);
  return -(int64_t)added_files.count;
}

static const EmbeddedFile *file_at(int64_t index) {
  return index < 0 ? (const EmbeddedFile *)added_files.items[-index - 1] : &program_files[index];
}

int64_t rt_embedded_size(int64_t index) { return (int64_t)file_at(index)->size; }

// A file in memory, so that all that works on a descriptor works on this one.
int open_copy_in_memory(const char *bytes, size_t size) {
  int fd = platform_open_memory_file();
  if (fd < 0) return fd;
  for (size_t done = 0; done < size;) {
    ssize_t count = pwrite(fd, bytes + done, size - done, (off_t)done);
    if (count < 0) {
      int failure = errno;
      close(fd);
      return -failure;
    }
    done += (size_t)count;
  }
  return fd;
}

int64_t rt_open_embedded(int64_t index) { return open_copy_in_memory(file_at(index)->bytes, file_at(index)->size); }
