// Memory for code that is compiled at run time, and for its data. It lies within 2 GB of the image, so that the two can
// refer to each other as the objects of one executable do. Private to this folder.
#pragma once
#include "code/loaded.h"

typedef enum { FOR_CODE, FOR_DATA } BlockUse;

// NULL if there is no room. A block for data is writable and zeroed. One for code is filled by `space_write_code`.
void *space_take(size_t bytes, BlockUse use);
void space_give_back(void *block, size_t bytes, BlockUse use);
// No page is ever writable and executable at once. False if the system refuses executable memory.
bool space_write_code(void *block, const void *code, size_t bytes);

// Where the owner of the block around this address is kept. NULL if the address is in no block.
LoadedCode **space_owner(uintptr_t address);
