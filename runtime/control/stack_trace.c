// Stack traces, from frame pointers and the table of call positions that emitted code lays down.
#include "generated/intrinsics/control.h"
#include "object/object.h"
#include "text/text.h"
#include <stdlib.h>

// See MARK_POSITION. An inlined call has one of these for each function, innermost first.
typedef struct Position {
  uint32_t address, code, offset;
} Position;

extern const Position __start_ingot_positions[] __attribute__((weak)), __stop_ingot_positions[] __attribute__((weak));
extern const char __start_ingot_code[] __attribute__((weak)), __stop_ingot_code[] __attribute__((weak));

// The frame of `main`, where a walk ends.
const void *rt_outermost_frame;

Value rt_capture_return_addresses(int64_t limit) {
  Value addresses = array_allocate(KIND_ARRAY_INT, 0);
  for (void *const *frame = __builtin_frame_address(0);
       frame != rt_outermost_frame && as_array(addresses)->length < limit; frame = frame[0]) {
    const char *address = frame[1];
    if (address > __start_ingot_code && address <= __stop_ingot_code) rt_append(addresses, box_int((uintptr_t)address));
  }
  return addresses;
}

// The first mark at or after a return address belongs to its call.
static const Position *position_of(uint32_t address) {
  const Position *best = NULL;
  for (const Position *at = __start_ingot_positions; at < __stop_ingot_positions; at++) {
    if (at->address >= address && (!best || at->address < best->address)) best = at;
  }
  return best;
}

static void append_frame(Value frames, const Code *code, uint32_t offset) {
  Value text = (Value)code->source->text;
  uint32_t line = 1, line_start = 0;
  for (uint32_t i = 0; i < offset; i++) {
    if (string_unit(text, i) != '\n') continue;
    line++;
    line_start = i + 1;
  }
  rt_append(frames, (Value)code->name);
  rt_append(frames, rt_string_from_c(code->source->path));
  rt_append(frames, box_int(line));
  rt_append(frames, box_int(offset - line_start + 1));
}

void rt_describe_return_address(int64_t address, Value frames) {
  const Position *first = position_of(address);
  for (const Position *at = first; at && at < __stop_ingot_positions && at->address == first->address; at++) {
    append_frame(frames, (const Code *)(uintptr_t)at->code, at->offset);
  }
}
