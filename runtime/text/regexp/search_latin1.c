// The matcher for Latin-1 text.
#define Char uint8_t
#define SEARCH search_latin1
#include "text/regexp/search.h"
