// Doubly linked lists of records outside the heap.
#pragma once
#include "value.h"

// A ring, with the list's own link as its head. A link that is on no list leads to itself.
typedef struct Link {
  struct Link *next, *previous;
} Link;

#define OWNER_OF(link, Type, member) ((Type *)((char *)(link) - __builtin_offsetof(Type, member)))
#define FOR_EACH_LINK(each, list)                                                                                      \
  for (Link *each = (list)->next, *after_ = each->next; each != (list); each = after_, after_ = each->next)

INLINE void link_clear(Link *link) { link->next = link->previous = link; }
INLINE bool link_is_alone(const Link *link) { return link->next == link; }

INLINE void link_remove(Link *link) {
  link->previous->next = link->next;
  link->next->previous = link->previous;
  link_clear(link);
}

INLINE void link_append(Link *list, Link *link) {
  *link = (Link){list, list->previous};
  list->previous = list->previous->next = link;
}
