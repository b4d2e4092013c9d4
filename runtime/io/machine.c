// What a program can ask about the machine that it runs on.
#include "generated/intrinsics/machine.h"
#include "io/io.h"
#include <ifaddrs.h>
#include <net/if.h>
#include <netinet/in.h>
#include <sys/resource.h>
#include <sys/utsname.h>
#include <unistd.h>

Value rt_system_names(void) {
  struct utsname names;
  uname(&names);
  const char *fields[] = {names.sysname, names.nodename, names.release, names.version, names.machine};
  Value list = new_empty_array(KIND_ARRAY_ANY);
  for (size_t i = 0; i < sizeof fields / sizeof *fields; i++) rt_append(list, rt_string_from_c(fields[i]));
  return list;
}

double rt_total_memory(void) { return (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE); }
double rt_free_memory(void) { return platform_free_memory(); }
double rt_container_memory_limit(void) { return platform_memory_limit(); }
double rt_container_memory_charged(void) { return platform_memory_charged(); }
double rt_machine_uptime(void) { return platform_uptime(); }
int64_t rt_usable_processors(void) { return platform_usable_processors(); }

double rt_load_average(int64_t index) {
  double averages[3] = {0};
  getloadavg(averages, 3);
  return averages[index];
}

Value rt_processors(void) {
  size_t count;
  Processor *processors = platform_processors(&count);
  Value list = new_empty_array(KIND_ARRAY_ANY);
  for (const Processor *each = processors; each < processors + count; each++) {
    Value items[] = {rt_string_from_c(each->model), box_number(each->megahertz), box_number(each->user),
                     box_number(each->nice),        box_number(each->system),    box_number(each->idle),
                     box_number(each->interrupts)};
    rt_append(list, rt_new_array(KIND_ARRAY_ANY, sizeof items / sizeof *items, items));
  }
  free(processors);
  return list;
}

// The address "eth0:1" is on the hardware of "eth0".
static Value hardware_address(const struct ifaddrs *all, const char *name) {
  uint8_t bytes[6] = {0};
  size_t length = strcspn(name, ":");
  for (const struct ifaddrs *each = all; each; each = each->ifa_next) {
    bool is_same = strncmp(each->ifa_name, name, length) == 0 && each->ifa_name[length] == 0;
    if (is_same && each->ifa_addr && platform_hardware_address(each->ifa_addr, bytes)) break;
  }
  return string_from_latin1(bytes, sizeof bytes);
}

Value rt_network_addresses(void) {
  struct ifaddrs *all;
  if (getifaddrs(&all) != 0) return box_int(-errno);
  Value list = new_empty_array(KIND_ARRAY_ANY);
  for (const struct ifaddrs *each = all; each; each = each->ifa_next) {
    int family = each->ifa_addr ? each->ifa_addr->sa_family : AF_UNSPEC;
    if ((family != AF_INET && family != AF_INET6) || !(each->ifa_flags & IFF_RUNNING)) continue;
    Value items[] = {rt_string_from_c(each->ifa_name),
                     format_address(each->ifa_addr, false),
                     format_address(each->ifa_netmask, false),
                     hardware_address(all, each->ifa_name),
                     box_bool(each->ifa_flags & IFF_LOOPBACK),
                     box_int(family == AF_INET ? 0 : ((const struct sockaddr_in6 *)each->ifa_addr)->sin6_scope_id)};
    rt_append(list, rt_new_array(KIND_ARRAY_ANY, sizeof items / sizeof *items, items));
  }
  freeifaddrs(all);
  return list;
}

Value rt_get_priority(int64_t pid) {
  errno = 0;
  int priority = getpriority(PRIO_PROCESS, (id_t)pid);
  Value items[] = {box_int(errno), box_int(priority)};
  return rt_new_array(KIND_ARRAY_ANY, 2, items);
}

int64_t rt_set_priority(int64_t pid, int64_t priority) {
  return setpriority(PRIO_PROCESS, (id_t)pid, (int)priority) == 0 ? 0 : errno;
}
