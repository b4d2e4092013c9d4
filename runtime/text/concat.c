// Concatenation. A short result is copied, and a long one is a rope until it is read.
//
// A string that keeps being appended to becomes an open slice: the start of a buffer with room to spare.
// Appending to it writes into that room, and the result takes over as the open slice. So `s += piece` builds
// no deep rope for the collector to trace, and stays linear even if `s` is read in between.
#include "heap/space.h"
#include "text/text.h"

// The most that one concatenation copies, apart from the doubling of a buffer.
#define MAX_COPIED_LENGTH 512
#define MIN_BUFFER_LENGTH 104
#define SHORT_PIECE 32
#define MIN_PAGE_BYTES 4096

// Fills from the right, so the left-leaning rope that appending makes needs no stack.
static void write_text(void *to, bool wide, Value text) {
  static WordList pending;
  char *end = (char *)to + ((size_t)string_length(text) << wide);
  for (Rope *part = (Rope *)text;; part = (Rope *)pending.items[--pending.count]) {
    while (!part->string.chars) {
      Value right = part->right;
      if (!as_string(right)->chars) {
        list_push(&pending, part->left);
        part = (Rope *)right;
        continue;
      }
      end -= (size_t)string_length(right) << wide;
      string_copy_range(end, wide, right, 0, string_length(right));
      part = (Rope *)part->left;
    }
    end -= (size_t)part->string.length << wide;
    string_copy_range(end, wide, (Value)part, 0, part->string.length);
    if (pending.count == 0) return;
  }
}

INLINE void put_text(const void *chars, size_t at, bool wide, Value text) {
  char *to = (char *)chars + (at << wide);
  if (likely(as_string(text)->chars)) string_copy_range(to, wide, text, 0, string_length(text));
  else write_text(to, wide, text);
}

void rt_flatten_rope(Value text) {
  Rope *rope = (Rope *)text;
  String *flat = string_allocate(rope->string.length, string_is_wide(text));
  write_text(flat + 1, string_is_wide(text), text);
  rope->string.header.flags |= TEXT_SLICE | TEXT_OPEN;
  rope->string.chars = flat->chars;
  gc_store(&rope->base, (Value)flat);
}

INLINE Value open_slice(Value buffer, size_t length) {
  Rope *slice = gc_allocate_small(sizeof(Rope));
  unsigned flags = TEXT_SLICE | TEXT_OPEN | string_is_wide(buffer);
  *slice = (Rope){
      {{HEADER_WITH_FLAGS(&string_shape, KIND_STRING, flags)}, length, 0, as_string(buffer)->chars}, {buffer}, 0};
  return (Value)slice;
}

__attribute__((noinline)) static Value append_in_new_buffer(Value left, Value right, size_t length, bool wide) {
  size_t capacity = length < MIN_BUFFER_LENGTH / 2 ? MIN_BUFFER_LENGTH : 2 * length;
  String *buffer = string_allocate(capacity < MAX_STRING_LENGTH ? capacity : MAX_STRING_LENGTH, wide);
  put_text(buffer + 1, 0, wide, left);
  put_text(buffer + 1, string_length(left), wide, right);
  return open_slice((Value)buffer, length);
}

__attribute__((noinline)) static Value concat(Value left, Value right) {
  size_t left_length = string_length(left), length = left_length + string_length(right);
  if (left_length == 0) return right;
  if (left_length == length) return left;
  bool wide = string_is_wide(left) || string_is_wide(right);
  if (length < MIN_SHARED_LENGTH) {
    String *string = string_allocate(length, wide);
    string_copy_range(string + 1, wide, left, 0, left_length);
    string_copy_range((char *)(string + 1) + (left_length << wide), wide, right, 0, length - left_length);
    return (Value)string;
  }
  if (unlikely(length > MAX_STRING_LENGTH)) throw_string_too_long();
  if (header_of(left)->flags & TEXT_OPEN && length - left_length <= MAX_COPIED_LENGTH) {
    header_of(left)->flags &= ~TEXT_OPEN;
    Value buffer = ((Rope *)left)->base;
    if (unlikely(length > string_length(buffer) || wide != string_is_wide(buffer)))
      return append_in_new_buffer(left, right, length, wide);
    put_text(as_string(buffer)->chars, left_length, wide, right);
    return open_slice(buffer, length);
  }
  if (!as_string(left)->chars && length <= MAX_COPIED_LENGTH) return append_in_new_buffer(left, right, length, wide);
  Rope *rope = gc_allocate_small(sizeof(Rope));
  *rope = (Rope){{{HEADER_WITH_FLAGS(&string_shape, KIND_STRING, wide)}, length, 0, NULL}, {left}, right};
  return (Value)rope;
}

// Appending a short piece copies a fixed amount, since a branch on its length would be mispredicted. The surplus lands
// in the buffer's spare room, and is read from the page that the piece is in.
Value rt_concat(Value left, Value right) {
  const String *start = as_string(left), *piece = as_string(right);
  bool is_narrow_append = (start->header.flags & (TEXT_OPEN | TEXT_WIDE)) == TEXT_OPEN && !string_is_wide(right);
  if (!is_narrow_append || piece->length > SHORT_PIECE) return concat(left, right);
  Value buffer = ((Rope *)left)->base;
  bool can_read = piece->chars && (uintptr_t)piece->chars % MIN_PAGE_BYTES <= MIN_PAGE_BYTES - SHORT_PIECE;
  if (!can_read || start->length + SHORT_PIECE > string_length(buffer) || piece->length == 0)
    return concat(left, right);
  header_of(left)->flags &= ~TEXT_OPEN;
  __builtin_memmove((char *)start->chars + start->length, piece->chars, SHORT_PIECE);
  return open_slice(buffer, start->length + piece->length);
}

Value rt_concat_all(int count, const Value *strings) {
  size_t length = 0;
  bool wide = false;
  for (int i = 0; i < count; i++) {
    length += string_length(strings[i]);
    wide |= string_is_wide(strings[i]);
  }
  if (length > MAX_COPIED_LENGTH) {
    Value text = strings[0];
    for (int i = 1; i < count; i++) text = rt_concat(text, strings[i]);
    return text;
  }
  String *string = string_allocate(length, wide);
  size_t at = 0;
  for (int i = 0; i < count; at += string_length(strings[i++])) put_text(string + 1, at, wide, strings[i]);
  return (Value)string;
}
