// Ports, and the messages that wait in them. A message can be read as soon as it is posted, whatever its sender does.
#include "threads/threads.h"
#include <string.h>

// An attachment is the address of a port, or that of shared bytes with this bit set.
#define IS_BUFFER 1

typedef struct Message {
  struct Message *next;
  size_t byte_count, attachment_count;
  uintptr_t attachments[]; // the bytes follow
} Message;

typedef struct Port {
  Link in_owner, in_ready, in_broadcasters;
  Thread *owner;     // NULL while it travels in a message
  struct Port *peer; // NULL once that has closed
  Message *first, *last;
  int64_t message_count;
  // A port that has a name has no peer, but posts to all others of that name.
  Message *name;
} Port;

static uint8_t *bytes_of(Message *message) { return (uint8_t *)(message->attachments + message->attachment_count); }

static size_t size_of(size_t byte_count, size_t attachment_count) {
  return sizeof(Message) + attachment_count * sizeof(uintptr_t) + byte_count;
}

static void mark_ready(Port *port) {
  if (!port->owner || !link_is_alone(&port->in_ready)) return;
  link_append(&port->owner->ready_ports, &port->in_ready);
  thread_wake(port->owner);
}

void port_give(int64_t address, Thread *thread) {
  Port *port = (Port *)address;
  link_remove(&port->in_owner);
  link_remove(&port->in_ready);
  port->owner = thread;
  if (!thread) return;
  link_append(&thread->ports, &port->in_owner);
  if (port->first || (!port->peer && !port->name)) mark_ready(port);
}

static Port *create_port(void) {
  Port *port = region_allocate_record(sizeof *port);
  link_clear(&port->in_ready);
  link_clear(&port->in_broadcasters);
  link_append(&this_thread->ports, &port->in_owner);
  port->owner = this_thread;
  return port;
}

// The ports that it carries join `closing`.
static void drop_message(Message *message, Link *closing) {
  for (size_t i = 0; i < message->attachment_count; i++) {
    uintptr_t attachment = message->attachments[i];
    if (attachment & IS_BUFFER) shared_bytes_release((SharedBytes *)(attachment - IS_BUFFER));
    else link_append(closing, &((Port *)attachment)->in_owner);
  }
  region_free(message, size_of(message->byte_count, message->attachment_count));
}

static Message *shift_message(Port *port) {
  Message *message = port->first;
  port->first = message->next;
  port->message_count--;
  return message;
}

// The list is of `in_owner` links.
static void close_ports(Link *closing) {
  while (!link_is_alone(closing)) {
    Port *port = OWNER_OF(closing->next, Port, in_owner);
    link_remove(&port->in_owner);
    link_remove(&port->in_ready);
    link_remove(&port->in_broadcasters);
    while (port->first) drop_message(shift_message(port), closing);
    if (port->name) drop_message(port->name, closing);
    if (port->peer) {
      port->peer->peer = NULL;
      mark_ready(port->peer);
    }
    region_free(port, sizeof *port);
  }
}

void ports_close_all(Thread *thread) { close_ports(&thread->ports); }

void rt_close_port(int64_t address) {
  Link closing = {&closing, &closing};
  region_lock();
  port_give(address, NULL);
  link_append(&closing, &((Port *)address)->in_owner);
  close_ports(&closing);
  region_unlock();
}

// NULL if there is no room.
static Message *create_message(Value view, Value attachments) {
  size_t byte_count, count = attachments ? as_array(attachments)->length : 0;
  const uint8_t *bytes = view_bytes(view, &byte_count);
  Message *message = region_allocate(size_of(byte_count, count));
  if (!message) return NULL;
  *message = (Message){NULL, byte_count, count};
  memcpy(bytes_of(message), bytes, byte_count);
  for (size_t i = 0; i < count; i++) {
    Value item = dense_element(attachments, i);
    if (is_cell(item)) shared_bytes_of(item)->references++;
    else port_give(unbox_int(item), NULL);
    message->attachments[i] = is_cell(item) ? (uintptr_t)shared_bytes_of(item) + IS_BUFFER : (uintptr_t)unbox_int(item);
  }
  return message;
}

int64_t rt_open_ports(void) {
  region_require();
  region_lock();
  Port *port = create_port();
  port->peer = create_port();
  port->peer->peer = port;
  region_unlock();
  return (int64_t)port;
}

int64_t rt_open_broadcaster(Value name, bool listens) {
  region_require();
  region_lock();
  Message *copy = create_message(name, 0);
  Port *port = copy ? create_port() : NULL;
  if (port) {
    port->name = copy;
    if (listens) link_append(&region->broadcasters, &port->in_broadcasters);
  }
  region_unlock();
  if (!port) system_out_of_memory();
  return (int64_t)port;
}

int64_t rt_peer_port(int64_t address) {
  region_lock();
  Port *peer = ((Port *)address)->peer;
  region_unlock();
  return (int64_t)peer;
}

// With no target the message is lost, and so are the ports that it carries.
static bool deliver(Port *target, Value view, Value attachments) {
  Message *message = create_message(view, attachments);
  if (message && target) {
    *(target->first ? &target->last->next : &target->first) = message;
    target->last = message;
    target->message_count++;
    mark_ready(target);
  } else if (message) {
    Link closing = {&closing, &closing};
    drop_message(message, &closing);
    close_ports(&closing);
  }
  return message != NULL;
}

static bool have_one_name(Port *left, Port *right) {
  size_t count = left->name->byte_count;
  return count == right->name->byte_count && memcmp(bytes_of(left->name), bytes_of(right->name), count) == 0;
}

void rt_post_message(int64_t address, Value view, Value attachments) {
  Port *port = (Port *)address;
  bool had_room = true, has_gone = false;
  region_lock();
  if (port && port->name) {
    FOR_EACH_LINK(each, &region->broadcasters) {
      Port *other = OWNER_OF(each, Port, in_broadcasters);
      if (other == port || !have_one_name(port, other)) continue;
      had_room &= deliver(other, view, attachments);
      has_gone = true;
    }
  }
  if (!has_gone) had_room = deliver(port ? port->peer : NULL, view, attachments);
  region_unlock();
  if (!had_room) system_out_of_memory();
}

int64_t rt_count_messages(int64_t address) {
  const Port *port = (const Port *)address;
  region_lock();
  int64_t count = port->first || port->peer || port->name ? port->message_count : -1;
  region_unlock();
  return count;
}

// Only the owner takes from a port, so the first message can be read without the lock.
Value rt_take_message(int64_t address, Value attachments, Value shared_proto) {
  Port *port = (Port *)address;
  Message *message = port->first;
  Value view = rt_new_typed_array(KIND_UINT8_ARRAY, BUILTIN(Uint8ArrayPrototype), (int64_t)message->byte_count);
  memcpy(as_view(view)->data, bytes_of(message), message->byte_count);
  for (size_t i = 0; i < message->attachment_count; i++) {
    uintptr_t attachment = message->attachments[i];
    rt_append(attachments, attachment & IS_BUFFER
                               ? shared_bytes_to_buffer((SharedBytes *)(attachment - IS_BUFFER), shared_proto)
                               : box_int((int64_t)attachment));
  }
  Link arrived = {&arrived, &arrived};
  region_lock();
  drop_message(shift_message(port), &arrived);
  FOR_EACH_LINK(each, &arrived) port_give((int64_t)OWNER_OF(each, Port, in_owner), this_thread);
  region_unlock();
  return view;
}

void rt_mark_port_ready(int64_t address) {
  region_lock();
  mark_ready((Port *)address);
  region_unlock();
}

int64_t rt_count_ready_ports(void) {
  int64_t count = 0;
  region_lock();
  FOR_EACH_LINK(each, &this_thread->ready_ports) count++;
  region_unlock();
  return count;
}

int64_t rt_take_ready_port(void) {
  region_lock();
  Link *list = &this_thread->ready_ports;
  Port *port = link_is_alone(list) ? NULL : OWNER_OF(list->next, Port, in_ready);
  if (port) link_remove(&port->in_ready);
  region_unlock();
  return (int64_t)port;
}
