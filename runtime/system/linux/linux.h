// What the files of this folder share.
#pragma once
#include "system/platform.h"
#include "system/system.h"
#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

// The start of one of the kernel's text files, or "" if it cannot be read.
char *read_report(const char *path, char *text, size_t room);
