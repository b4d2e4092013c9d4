// What the files of this folder share.
#pragma once
#include "generated/intrinsics/io.h"
#include "object/typed_array.h"
#include "system/platform.h"
#include "system/system.h"
#include "text/text.h"
#include <errno.h>
#include <stdlib.h>
#include <string.h>

// An IP address as text, with its zone if it has one.
Value format_address(const struct sockaddr *address, bool with_zone);

// A descriptor, or a negated errno.
int open_copy_in_memory(const char *bytes, size_t size);
