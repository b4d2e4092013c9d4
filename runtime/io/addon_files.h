// Opening the shared library of a native add-on.
#pragma once

// It is the one that was built into the executable under this path, or else the file there. `flags` are dlopen's.
// Gives NULL and the reason if it cannot be opened.
void *addon_open(const char *path, int flags, const char **failure);
