// What libc knows by name: addresses, hosts, interfaces and users.
#include "io/io.h"
#include "system/loop.h"
#include <arpa/inet.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <netdb.h>
#include <pwd.h>
#include <unistd.h>

int64_t rt_parse_address(Value text, Value bytes) {
  const char *chars = string_to_c(text);
  if (strlen(chars) != string_length(text)) return 0;
  if (inet_pton(AF_INET, chars, as_view(bytes)->data) == 1) return 4;
  return inet_pton(AF_INET6, chars, as_view(bytes)->data) == 1 ? 6 : 0;
}

static Value format_address(const struct sockaddr *address) {
  char text[INET6_ADDRSTRLEN] = "";
  if (address->sa_family == AF_INET) inet_ntop(AF_INET, &((struct sockaddr_in *)address)->sin_addr, text, sizeof text);
  else inet_ntop(AF_INET6, &((struct sockaddr_in6 *)address)->sin6_addr, text, sizeof text);
  return rt_string_from_c(text);
}

Value rt_format_address(Value bytes) { return format_address((struct sockaddr *)as_view(bytes)->data); }

typedef struct Lookup {
  Work work;
  struct addrinfo *found;
  int status;
  char host[];
} Lookup;

static void run_lookup(Work *work) {
  Lookup *lookup = (Lookup *)work;
  lookup->status = getaddrinfo(lookup->host, NULL, &(struct addrinfo){.ai_socktype = SOCK_STREAM}, &lookup->found);
}

static Value finish_lookup(Work *work) {
  struct addrinfo *found = ((Lookup *)work)->found;
  int status = ((Lookup *)work)->status;
  free(work);
  if (status != 0) return rt_string_from_c(status == EAI_AGAIN ? "EAI_AGAIN" : "ENOTFOUND");
  Value addresses = new_empty_array(KIND_ARRAY_ANY);
  for (struct addrinfo *each = found; each; each = each->ai_next) rt_append(addresses, format_address(each->ai_addr));
  freeaddrinfo(found);
  return addresses;
}

int64_t rt_start_lookup(Value host) {
  const char *name = string_to_c(host);
  Lookup *lookup = system_allocate(sizeof *lookup + strlen(name) + 1);
  *lookup = (Lookup){.work = {.run = run_lookup, .finish = finish_lookup}};
  strcpy(lookup->host, name);
  return loop_submit(&lookup->work);
}

Value rt_network_addresses(void) {
  Value items = new_empty_array(KIND_ARRAY_ANY);
  struct ifaddrs *all;
  if (getifaddrs(&all) != 0) return items;
  for (struct ifaddrs *each = all; each; each = each->ifa_next) {
    int family = each->ifa_addr ? each->ifa_addr->sa_family : AF_UNSPEC;
    if ((family != AF_INET && family != AF_INET6) || !(each->ifa_flags & IFF_RUNNING)) continue;
    rt_append(items, rt_string_from_c(each->ifa_name));
    rt_append(items, format_address(each->ifa_addr));
    rt_append(items, format_address(each->ifa_netmask));
    rt_append(items, box_bool(each->ifa_flags & IFF_LOOPBACK));
  }
  freeifaddrs(all);
  return items;
}

Value rt_user_entry(void) {
  const struct passwd *entry = getpwuid(geteuid());
  if (!entry) return UNDEFINED;
  Value items[] = {rt_string_from_c(entry->pw_name), rt_string_from_c(entry->pw_dir),
                   rt_string_from_c(entry->pw_shell)};
  return rt_new_array(KIND_ARRAY_ANY, 3, items);
}
