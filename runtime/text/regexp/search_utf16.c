// The matcher for UTF-16 text.
#define Char uint16_t
#define SEARCH search_utf16
#include "text/regexp/search.h"
