// Sockets. The library names an endpoint by an IP address as text and a port, or by a path and a negative port.
#include "generated/intrinsics/sockets.h"
#include "io/io.h"
#include <arpa/inet.h>
#include <net/if.h>
#include <netinet/tcp.h>
#include <stddef.h>
#include <sys/un.h>

typedef struct Endpoint {
  union {
    struct sockaddr any;
    struct sockaddr_in version4;
    struct sockaddr_in6 version6;
    struct sockaddr_un local;
    struct sockaddr_storage storage;
  };
  socklen_t size;
} Endpoint;

// A zone is an interface's name or number.
static uint32_t zone_number(const char *zone) {
  uint32_t number = if_nametoindex(zone);
  return number ? number : (uint32_t)strtoul(zone, NULL, 10);
}

static bool read_endpoint(Endpoint *endpoint, Value address, int64_t port) {
  memset(endpoint, 0, sizeof *endpoint);
  size_t count;
  char *text = (char *)as_storage(string_to_utf8(address, &count))->items;
  if (port < 0) {
    if (count > sizeof endpoint->local.sun_path) return false;
    endpoint->local.sun_family = AF_UNIX;
    memcpy(endpoint->local.sun_path, text, count);
    endpoint->size = offsetof(struct sockaddr_un, sun_path) + count;
    // A name that starts with a zero is abstract. Any other would be cut short at one.
    return text[0] == 0 || strlen(text) == count;
  }
  if (strlen(text) != count) return false;
  if (inet_pton(AF_INET, text, &endpoint->version4.sin_addr) == 1) {
    endpoint->version4.sin_family = AF_INET;
    endpoint->version4.sin_port = htons((uint16_t)port);
    endpoint->size = sizeof endpoint->version4;
    return true;
  }
  char *zone = strchr(text, '%');
  if (zone) *zone++ = 0;
  endpoint->version6 = (struct sockaddr_in6){
      .sin6_family = AF_INET6, .sin6_port = htons((uint16_t)port), .sin6_scope_id = zone ? zone_number(zone) : 0};
  endpoint->size = sizeof endpoint->version6;
  return inet_pton(AF_INET6, text, &endpoint->version6.sin6_addr) == 1;
}

static bool is_ip(const Endpoint *endpoint) {
  return endpoint->any.sa_family == AF_INET || endpoint->any.sa_family == AF_INET6;
}

static void append_endpoint(Value list, const Endpoint *endpoint) {
  bool is_version4 = endpoint->any.sa_family == AF_INET;
  rt_append(list, format_address(&endpoint->any, true));
  rt_append(list, box_int(is_version4 ? 4 : 6));
  rt_append(list, box_int(ntohs(is_version4 ? endpoint->version4.sin_port : endpoint->version6.sin6_port)));
}

int64_t rt_open_socket(int64_t version, bool for_datagrams) {
  int family = version == 4 ? AF_INET : version == 6 ? AF_INET6 : AF_UNIX;
  return platform_open_socket(family, for_datagrams ? SOCK_DGRAM : SOCK_STREAM);
}

int64_t rt_open_socket_pair(Value ends) { return platform_open_socket_pair((int *)as_view(ends)->data); }

int64_t rt_bind_socket(int64_t fd, Value address, int64_t port) {
  Endpoint endpoint;
  return read_endpoint(&endpoint, address, port) ? or_errno(bind((int)fd, &endpoint.any, endpoint.size)) : -EINVAL;
}

int64_t rt_connect_socket(int64_t fd, Value address, int64_t port) {
  Endpoint endpoint;
  return read_endpoint(&endpoint, address, port) ? UNINTERRUPTED(connect((int)fd, &endpoint.any, endpoint.size))
                                                 : -EINVAL;
}

int64_t rt_disconnect_socket(int64_t fd) {
  return or_errno(connect((int)fd, &(struct sockaddr){.sa_family = AF_UNSPEC}, sizeof(struct sockaddr)));
}

int64_t rt_listen_on_socket(int64_t fd, int64_t backlog) { return or_errno(listen((int)fd, (int)backlog)); }
int64_t rt_accept_connection(int64_t fd) { return platform_accept((int)fd); }
int64_t rt_finish_sending(int64_t fd) { return or_errno(shutdown((int)fd, SHUT_WR)); }

Value rt_socket_endpoint(int64_t fd, bool of_peer) {
  Endpoint endpoint = {.size = sizeof endpoint.storage};
  int status = of_peer ? getpeername((int)fd, &endpoint.any, &endpoint.size)
                       : getsockname((int)fd, &endpoint.any, &endpoint.size);
  if (status != 0 || !is_ip(&endpoint)) return UNDEFINED;
  Value list = new_empty_array(KIND_ARRAY_ANY);
  append_endpoint(list, &endpoint);
  return list;
}

static bool is_version6(int fd) {
  Endpoint own = {.size = sizeof own.storage};
  return getsockname(fd, &own.any, &own.size) == 0 && own.any.sa_family == AF_INET6;
}

// In the order of SocketOption, in stdlib/node/system/sockets.ts.
enum {
  REUSE_ADDRESS,
  REUSE_PORT,
  PENDING_ERROR,
  KEEP_ALIVE,
  RESET_ON_CLOSE,
  BROADCAST,
  RECEIVE_BUFFER,
  SEND_BUFFER,
  NO_DELAY,
  KEEP_ALIVE_DELAY,
  KEEP_ALIVE_INTERVAL,
  KEEP_ALIVE_COUNT,
  ONLY_VERSION6,
  TYPE_OF_SERVICE,
  TIME_TO_LIVE,
  MULTICAST_TIME_TO_LIVE,
  MULTICAST_LOOP,
};

typedef struct OptionName {
  int level, name;
} OptionName;

static OptionName name_option(int fd, int64_t option) {
  static const int general[] = {SO_REUSEADDR, SO_REUSEPORT, SO_ERROR,  SO_KEEPALIVE,
                                SO_LINGER,    SO_BROADCAST, SO_RCVBUF, SO_SNDBUF};
  static const int version4[] = {IP_TOS, IP_TTL, IP_MULTICAST_TTL, IP_MULTICAST_LOOP};
  static const int version6[] = {IPV6_TCLASS, IPV6_UNICAST_HOPS, IPV6_MULTICAST_HOPS, IPV6_MULTICAST_LOOP};
  const int tcp[] = {TCP_NODELAY, platform_keep_alive_delay_option, TCP_KEEPINTVL, TCP_KEEPCNT};
  if (option < NO_DELAY) return (OptionName){SOL_SOCKET, general[option]};
  if (option < ONLY_VERSION6) return (OptionName){IPPROTO_TCP, tcp[option - NO_DELAY]};
  if (option == ONLY_VERSION6) return (OptionName){IPPROTO_IPV6, IPV6_V6ONLY};
  if (is_version6(fd)) return (OptionName){IPPROTO_IPV6, version6[option - TYPE_OF_SERVICE]};
  return (OptionName){IPPROTO_IP, version4[option - TYPE_OF_SERVICE]};
}

int64_t rt_set_socket_option(int64_t fd, int64_t option, int64_t value) {
  OptionName named = name_option((int)fd, option);
  if (option == RESET_ON_CLOSE)
    return or_errno(
        setsockopt((int)fd, named.level, named.name, &(struct linger){(int)value, 0}, sizeof(struct linger)));
  return or_errno(setsockopt((int)fd, named.level, named.name, &(int){(int)value}, sizeof(int)));
}

int64_t rt_get_socket_option(int64_t fd, int64_t option) {
  OptionName named = name_option((int)fd, option);
  int value;
  return getsockopt((int)fd, named.level, named.name, &value, &(socklen_t){sizeof value}) == 0 ? value : -errno;
}

int64_t rt_send_datagram(int64_t fd, Value view, Value address, int64_t port) {
  Endpoint endpoint = {.size = 0};
  if (address != UNDEFINED && !read_endpoint(&endpoint, address, port)) return -EINVAL;
  size_t count;
  const uint8_t *bytes = view_bytes(view, &count);
  return UNINTERRUPTED(sendto((int)fd, bytes, count, 0, endpoint.size ? &endpoint.any : NULL, endpoint.size));
}

int64_t rt_receive_datagram(int64_t fd, Value view, Value sender) {
  Endpoint endpoint = {.size = sizeof endpoint.storage};
  size_t room;
  uint8_t *bytes = view_bytes(view, &room);
  long count = UNINTERRUPTED(recvfrom((int)fd, bytes, room, 0, &endpoint.any, &endpoint.size));
  if (count >= 0 && is_ip(&endpoint)) append_endpoint(sender, &endpoint);
  return count;
}

// IPv4 names an interface by its address, and IPv6 by the zone of one.
int64_t rt_set_multicast_interface(int64_t fd, Value address) {
  Endpoint local;
  if (!read_endpoint(&local, address, 0)) return -EINVAL;
  if (local.any.sa_family == AF_INET)
    return or_errno(setsockopt((int)fd, IPPROTO_IP, IP_MULTICAST_IF, &local.version4.sin_addr, sizeof(struct in_addr)));
  return or_errno(
      setsockopt((int)fd, IPPROTO_IPV6, IPV6_MULTICAST_IF, &local.version6.sin6_scope_id, sizeof(uint32_t)));
}

static int change_membership4(int fd, bool joins, const Endpoint *group, const Endpoint *local,
                              const Endpoint *source) {
  if (!source->size) {
    struct ip_mreq request = {group->version4.sin_addr, local->version4.sin_addr};
    return setsockopt(fd, IPPROTO_IP, joins ? IP_ADD_MEMBERSHIP : IP_DROP_MEMBERSHIP, &request, sizeof request);
  }
  struct ip_mreq_source request = {.imr_multiaddr = group->version4.sin_addr,
                                   .imr_interface = local->version4.sin_addr,
                                   .imr_sourceaddr = source->version4.sin_addr};
  return setsockopt(fd, IPPROTO_IP, joins ? IP_ADD_SOURCE_MEMBERSHIP : IP_DROP_SOURCE_MEMBERSHIP, &request,
                    sizeof request);
}

static int change_membership6(int fd, bool joins, const Endpoint *group, const Endpoint *local,
                              const Endpoint *source) {
  if (!source->size) {
    struct ipv6_mreq request = {group->version6.sin6_addr, local->version6.sin6_scope_id};
    return setsockopt(fd, IPPROTO_IPV6, joins ? IPV6_JOIN_GROUP : IPV6_LEAVE_GROUP, &request, sizeof request);
  }
  struct group_source_req request = {local->version6.sin6_scope_id, group->storage, source->storage};
  return setsockopt(fd, IPPROTO_IPV6, joins ? MCAST_JOIN_SOURCE_GROUP : MCAST_LEAVE_SOURCE_GROUP, &request,
                    sizeof request);
}

// An address that is left out is all zeros. One that is given must be of the group's version.
static bool read_beside(Endpoint *endpoint, Value address, const Endpoint *group) {
  memset(endpoint, 0, sizeof *endpoint);
  return address == UNDEFINED || (read_endpoint(endpoint, address, 0) && endpoint->size == group->size);
}

int64_t rt_change_membership(int64_t fd, bool joins, Value group_address, Value local_address, Value source_address) {
  Endpoint group, local, source;
  if (!read_endpoint(&group, group_address, 0)) return -EINVAL;
  if (!read_beside(&local, local_address, &group) || !read_beside(&source, source_address, &group)) return -EINVAL;
  return or_errno((group.any.sa_family == AF_INET ? change_membership4 : change_membership6)((int)fd, joins, &group,
                                                                                             &local, &source));
}
