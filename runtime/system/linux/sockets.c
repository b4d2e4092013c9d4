// The operations on sockets that Linux has its own calls for.
#include "system/linux/linux.h"
#include <netinet/tcp.h>
#include <netpacket/packet.h>
#include <string.h>

const int platform_keep_alive_delay_option = TCP_KEEPIDLE;

int platform_open_socket(int family, int type) {
  return or_errno(socket(family, type | SOCK_NONBLOCK | SOCK_CLOEXEC, 0));
}

int platform_accept(int listener) { return UNINTERRUPTED(accept4(listener, NULL, NULL, SOCK_NONBLOCK | SOCK_CLOEXEC)); }

int platform_open_socket_pair(int ends[2]) {
  return or_errno(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends));
}

bool platform_hardware_address(const struct sockaddr *address, uint8_t bytes[6]) {
  if (address->sa_family != AF_PACKET) return false;
  memcpy(bytes, ((const struct sockaddr_ll *)address)->sll_addr, 6);
  return true;
}
