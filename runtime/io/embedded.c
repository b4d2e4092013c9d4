// The files that were built into the executable.
#include "io/io.h"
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

int64_t rt_embedded_size(int64_t index) { return (int64_t)program_files[index].size; }

// A file in memory, so that all that works on a descriptor works on this one.
int64_t rt_open_embedded(int64_t index) {
  const EmbeddedFile *file = &program_files[index];
  int fd = platform_open_memory_file();
  if (fd < 0) return fd;
  for (size_t done = 0; done < file->size;) {
    ssize_t count = pwrite(fd, file->bytes + done, file->size - done, (off_t)done);
    if (count < 0) {
      int failure = errno;
      close(fd);
      return -failure;
    }
    done += (size_t)count;
  }
  return fd;
}
