// Loads what the compiler makes at run time, and frees it when nothing points into it.
#include "code/space.h"
#include "generated/intrinsics/code.h"
#include "heap/collector.h"
#include "object/typed_array.h"
#include "text/text.h"
#include <string.h>

#define MIN_BYTES_BETWEEN_COLLECTIONS (4 * MB)
// A collection costs by the heap, so code may grow by this share of that first.
#define HEAP_SHARE 4

// The symbols that loaded code may name. src/driver/compiler.ts writes the table.
extern const uintptr_t compiler_symbols[];

static WordList pieces, pieces_with_roots;
static size_t live_bytes, new_bytes;

// The blocks that were last reserved, until they are installed.
static struct {
  char *code, *data;
  size_t code_bytes, data_bytes;
} reserved;

static LoadedCode *piece_at(const WordList *list, size_t index) { return (LoadedCode *)list->items[index]; }
static bool is_alive(const LoadedCode *piece) { return piece->is_reached || piece->is_permanent; }

static LoadedCode *find(uintptr_t address) {
  LoadedCode **owner = space_owner(address);
  return owner ? *owner : NULL;
}

static bool is_loaded(uintptr_t address) { return in_code_space(address); }
static bool is_dead(uintptr_t address) { return in_code_space(address) && !is_alive(find(address)); }

// What these hold never leads back to the code, so they need not wait for it to be reached.
static void visit_loaded_roots(Visitor *visit) {
  for (size_t i = 0; i < pieces_with_roots.count; i++) {
    const LoadedCode *piece = piece_at(&pieces_with_roots, i);
    for (Value *root = piece->roots; root < piece->roots_end; root++) visit(root);
    gc_cycle.root_bytes += (piece->roots_end - piece->roots) * sizeof(Value);
  }
}

static void visit_atoms(Visitor *visit) {
  for (size_t i = 0; i < pieces.count; i++) {
    const LoadedCode *piece = piece_at(&pieces, i);
    for (Value *atom = piece->atoms; atom < piece->atoms_end; atom++) visit(atom);
  }
}

// A piece's caches may hold its own closures, so they are emptied.
static void start_marking(void) {
  caches_drop_sites(is_loaded);
  for (size_t i = 0; i < pieces.count; i++) piece_at(&pieces, i)->is_reached = false;
}

static void keep_alive_only(WordList *list, void (*drop)(LoadedCode *piece)) {
  size_t kept = 0;
  for (size_t i = 0; i < list->count; i++) {
    if (is_alive(piece_at(list, i))) list->items[kept++] = list->items[i];
    else if (drop) drop(piece_at(list, i));
  }
  list->count = kept;
}

static void free_piece(LoadedCode *piece) {
  live_bytes -= piece->code_bytes + piece->data_bytes;
  space_give_back(piece->code, piece->code_bytes, FOR_CODE);
  space_give_back(piece, piece->data_bytes, FOR_DATA);
}

static void sweep(void) {
  shapes_drop_typed(is_dead);
  traces_drop_lines(is_dead);
  keep_alive_only(&pieces_with_roots, NULL);
  keep_alive_only(&pieces, free_piece);
  new_bytes = 0;
}

static void release_reserved(void) {
  if (reserved.code) space_give_back(reserved.code, reserved.code_bytes, FOR_CODE);
  if (reserved.data) space_give_back(reserved.data, reserved.data_bytes, FOR_DATA);
  reserved.code = reserved.data = NULL;
}

static bool try_to_reserve(size_t code_bytes, size_t data_bytes) {
  release_reserved();
  reserved.code = space_take(reserved.code_bytes = code_bytes, FOR_CODE);
  reserved.data = space_take(reserved.data_bytes = data_bytes, FOR_DATA);
  return reserved.code && reserved.data;
}

void rt_reserve_code(int64_t code_bytes, int64_t data_bytes) {
  code_space =
      (CodeSpace){code_space.start, code_space.bytes, find, visit_loaded_roots, visit_atoms, start_marking, sweep};
  size_t allowed = larger(MIN_BYTES_BETWEEN_COLLECTIONS, larger(live_bytes - new_bytes, gc_heap_bytes / HEAP_SHARE));
  if (new_bytes <= allowed && try_to_reserve(code_bytes, data_bytes)) return;
  gc_collect(true);
  if (!try_to_reserve(code_bytes, data_bytes))
    rt_throw_error(ERROR_TYPE_RANGE, "There is no room for more compiled code");
}

int64_t rt_reserved_address(bool of_code) { return (int64_t)(of_code ? reserved.code : reserved.data); }

Value rt_install_code(Value code, Value data) {
  size_t count;
  const uint8_t *bytes = view_bytes(code, &count);
  if (!space_write_code(reserved.code, bytes, count))
    rt_throw_error(ERROR_TYPE_PLAIN, "The system does not let this process run code that it compiles");
  bytes = view_bytes(data, &count);
  LoadedCode *piece = memcpy(reserved.data, bytes, count);
  piece->code = reserved.code;
  piece->code_bytes = reserved.code_bytes;
  piece->data_bytes = reserved.data_bytes;
  *space_owner((uintptr_t)reserved.code) = *space_owner((uintptr_t)reserved.data) = piece;
  reserved.code = reserved.data = NULL;
  list_push(&pieces, (uintptr_t)piece);
  if (piece->roots < piece->roots_end) list_push(&pieces_with_roots, (uintptr_t)piece);
  live_bytes += piece->code_bytes + piece->data_bytes;
  new_bytes += piece->code_bytes + piece->data_bytes;
  return rt_new_closure(piece->entry, UNDEFINED);
}

int64_t rt_linked_address(int64_t index) { return (int64_t)compiler_symbols[index]; }
int64_t rt_address_of(Value atom) { return (int64_t)atom; }
int64_t rt_image_base(void) { return (int64_t)IMAGE_BASE; }

typedef struct PackedText {
  const uint8_t *bytes;
  size_t size; // when unpacked
} PackedText;

// The second is the index of the archive, which has the library's modules that the program may lack.
extern const PackedText compiler_library, compiler_archive_index;
extern const uint8_t *const compiler_archive;

Value rt_compiler_library(void) { return inflate_utf8(compiler_library.bytes, compiler_library.size); }
Value rt_archive_index(void) { return inflate_utf8(compiler_archive_index.bytes, compiler_archive_index.size); }
Value rt_read_archive(int64_t offset, int64_t size) { return inflate_utf8(compiler_archive + offset, size); }
