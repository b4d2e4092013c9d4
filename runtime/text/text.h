// Strings for the rest of the runtime.
#pragma once
#include "generated/intrinsics/text.h"
#include "ingot.h"

#define MAX_STRING_LENGTH ((1 << 29) - 24)

INLINE bool string_is_wide(Value text) { return header_of(text)->flags & TEXT_WIDE; }

// A flat string whose characters the caller fills in. A wide string may hold only Latin-1 characters.
String *string_allocate(size_t length, bool wide);
Value string_from_latin1(const void *chars, size_t length);
// Copies a flat string's characters, widening them if `wide`.
void string_copy_chars(void *to, bool wide, Value text);
Value rt_string_from_c(const char *utf8);
Value string_from_utf8(const uint8_t *bytes, size_t count);
// Returns a KIND_BYTES storage with a zero byte after the text. A lone surrogate becomes U+FFFD.
Value string_to_utf8(Value text, size_t *count);

uint32_t string_hash(Value text);
// The key for a string: its atom, or its array index.
Value string_to_key(Value text);
