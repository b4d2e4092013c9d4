// The headers of static cells in a position-independent executable.
//
// A header must hold its shape's offset in the image, but the linker can fill it only with an address, so the loader
// has added the image's base to it. Its relocation still has the right word, and is told from the others in writable
// data by the kind: no mere address in the image has a bit set above the lowest 32.
#include "image.h"
#include "system/system.h"
#include <elf.h>

#ifdef __PIE__
extern const Elf64_Dyn _DYNAMIC[];
// Before this lie constants, among which the C compiler may keep such a sum for its own use.
extern char __data_start[];

static uintptr_t dynamic_entry(int tag) {
  const Elf64_Dyn *entry = _DYNAMIC;
  while (entry->d_tag != tag && entry->d_tag != DT_NULL) entry++;
  return entry->d_tag == tag ? entry->d_un.d_val : 0;
}

void system_restore_headers(void) {
  // Some loaders turn this offset into an address.
  uintptr_t table = dynamic_entry(DT_RELA);
  const Elf64_Rela *at = table < IMAGE_BASE ? in_image(table) : (void *)table;
  for (const Elf64_Rela *end = at + dynamic_entry(DT_RELASZ) / sizeof *at; at < end; at++) {
    bool is_header = at->r_addend >> 32 > 0 && at->r_offset >= IMAGE_OFFSET(__data_start);
    if (is_header) *(uint64_t *)in_image(at->r_offset) = at->r_addend;
  }
}
#else
void system_restore_headers(void) {}
#endif
