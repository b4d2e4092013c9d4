// The add-ons that were built into the executable, with the libraries that they need.
//
// Each is copied to a file in memory and opened from there. Nothing is unpacked, so nothing can be tampered with, raced
// for or left behind, and no folder has to be writable.
#include "io/addon_files.h"
#include "io/io.h"
#include <dlfcn.h>
#include <string.h>

// src/driver/addons.ts writes these. A library comes ahead of those that need it, and the add-on's own comes last.
typedef struct AddonFile {
  const char *addon; // the add-on's path at build time; NULL ends the table
  const char *name;  // that others need it by; NULL for the add-on's own
  const char *bytes;
  size_t size;
} AddonFile;

extern const AddonFile program_addons[] __attribute__((weak));

// The descriptor stays open: the loader knows a library by its path, so that must not come to stand for another.
static void *open_from_memory(const AddonFile *file, int flags, const char **failure) {
  int fd = open_copy_in_memory(file->bytes, file->size);
  if (fd < 0) return *failure = strerror(-fd), NULL;
  char path[PATH_OF_DESCRIPTOR_BYTES];
  platform_path_of_descriptor(fd, path);
  return dlopen(path, flags);
}

static void *open_embedded(const AddonFile *file, int flags, const char **failure) {
  for (; file->name; file++) {
    if (!dlopen(file->name, RTLD_LAZY | RTLD_NOLOAD) && !open_from_memory(file, flags, failure)) return NULL;
  }
  return open_from_memory(file, flags, failure);
}

void *addon_open(const char *path, int flags, const char **failure) {
  const AddonFile *file = program_addons;
  while (file && file->addon && strcmp(file->addon, path) != 0) file++;
  *failure = NULL;
  void *library = file && file->addon ? open_embedded(file, flags, failure) : dlopen(path, flags);
  if (!library && !*failure) *failure = dlerror();
  return library;
}
