// What libc knows by name: addresses, hosts and services.
#include "generated/intrinsics/constants.h"
#include "io/io.h"
#include "system/loop.h"
#include <arpa/inet.h>
#include <net/if.h>
#include <netdb.h>

int64_t rt_parse_address(Value text, Value bytes) {
  const char *chars = string_to_c(text);
  if (strlen(chars) != string_length(text)) return 0;
  if (inet_pton(AF_INET, chars, as_view(bytes)->data) == 1) return 4;
  return inet_pton(AF_INET6, chars, as_view(bytes)->data) == 1 ? 6 : 0;
}

Value rt_format_address(Value view) {
  char text[INET6_ADDRSTRLEN] = "";
  size_t count;
  const uint8_t *bytes = view_bytes(view, &count);
  if (count == 4 || count == 16) inet_ntop(count == 4 ? AF_INET : AF_INET6, bytes, text, sizeof text);
  return rt_string_from_c(text);
}

Value format_address(const struct sockaddr *address, bool with_zone) {
  char text[INET6_ADDRSTRLEN + 1 + IF_NAMESIZE] = "", zone[IF_NAMESIZE];
  if (address->sa_family == AF_INET) {
    inet_ntop(AF_INET, &((const struct sockaddr_in *)address)->sin_addr, text, INET6_ADDRSTRLEN);
  } else {
    const struct sockaddr_in6 *version6 = (const struct sockaddr_in6 *)address;
    inet_ntop(AF_INET6, &version6->sin6_addr, text, INET6_ADDRSTRLEN);
    if (with_zone && version6->sin6_scope_id && if_indextoname(version6->sin6_scope_id, zone))
      strcat(strcat(text, "%"), zone);
  }
  return rt_string_from_c(text);
}

typedef struct Lookup {
  Work work;
  struct addrinfo hints, *found;
  int status, system_error;
  char host[NI_MAXHOST], service[NI_MAXSERV];
} Lookup;

static Value failure_of(const Lookup *lookup) {
  switch (lookup->status) {
  case EAI_SYSTEM:
    return rt_error_code(lookup->system_error);
  case EAI_AGAIN:
    return rt_string_from_c("EAI_AGAIN");
  case EAI_FAIL:
    return rt_string_from_c("EAI_FAIL");
  case EAI_MEMORY:
    return rt_string_from_c("EAI_MEMORY");
  case EAI_BADFLAGS:
    return rt_string_from_c("EAI_BADFLAGS");
  default:
    return rt_string_from_c("ENOTFOUND");
  }
}

static void find_addresses(Work *work) {
  Lookup *lookup = (Lookup *)work;
  lookup->status = getaddrinfo(lookup->host, NULL, &lookup->hints, &lookup->found);
  lookup->system_error = errno;
}

static void find_names(Work *work) {
  Lookup *lookup = (Lookup *)work;
  struct addrinfo *found;
  if ((lookup->status = getaddrinfo(lookup->host, lookup->service, &lookup->hints, &found)) != 0) return;
  lookup->status = getnameinfo(found->ai_addr, found->ai_addrlen, lookup->host, sizeof lookup->host, lookup->service,
                               sizeof lookup->service, NI_NAMEREQD);
  lookup->system_error = errno;
  freeaddrinfo(found);
}

static Value finish_lookup(Work *work) {
  Lookup *lookup = (Lookup *)work;
  Value result = lookup->status == 0 ? new_empty_array(KIND_ARRAY_ANY) : failure_of(lookup);
  if (lookup->status == 0 && work->run == find_names) {
    rt_append(result, rt_string_from_c(lookup->host));
    rt_append(result, rt_string_from_c(lookup->service));
  } else if (lookup->status == 0) {
    for (struct addrinfo *each = lookup->found; each; each = each->ai_next)
      rt_append(result, format_address(each->ai_addr, false));
    freeaddrinfo(lookup->found);
  }
  free(lookup);
  return result;
}

// A name that would be cut short is never looked up, since what is left of it is another's.
static int64_t start_lookup(void (*run)(Work *), Value host, const char *service, struct addrinfo hints) {
  size_t count;
  const char *name = (const char *)as_storage(string_to_utf8(host, &count))->items;
  Lookup *lookup = system_allocate(sizeof *lookup);
  *lookup = (Lookup){.work = {.run = run, .finish = finish_lookup}, .hints = hints, .status = EAI_NONAME};
  if (count >= sizeof lookup->host || strlen(name) != count) return loop_submit_finished(&lookup->work);
  platform_prepare_lookups();
  strcpy(lookup->host, name);
  strncat(lookup->service, service, sizeof lookup->service - 1);
  return loop_submit(&lookup->work);
}

int64_t rt_start_lookup(Value host, int64_t version, int64_t flags) {
  int family = version == 4 ? AF_INET : version == 6 ? AF_INET6 : AF_UNSPEC;
  return start_lookup(find_addresses, host, "",
                      (struct addrinfo){.ai_flags = (int)flags, .ai_family = family, .ai_socktype = SOCK_STREAM});
}

int64_t rt_start_reverse_lookup(Value address, Value port) {
  return start_lookup(find_names, address, string_to_c(port),
                      (struct addrinfo){.ai_flags = AI_NUMERICHOST | AI_NUMERICSERV, .ai_socktype = SOCK_STREAM});
}
