// What keeps the program alive, under the names that Node has for such things.
import { referencedImmediateCount } from "../../host/loop/immediates.ts";
import { DescriptorKind, watchers, workCount } from "../../host/loop/io.ts";
import { firingTimeout } from "../../host/loop/timeouts.ts";
import { referencedTimerCount } from "../../host/loop/timers.ts";
import { childCount } from "../child_process/endings.ts";

function nameOf(fd: int): string {
  switch ($descriptorKind(fd)) {
    case DescriptorKind.Tcp:
      return $socketEndpoint(fd, true) ? "TCPSocketWrap" : "TCPServerWrap";
    case DescriptorKind.Udp:
      return "UDPWrap";
    case DescriptorKind.Terminal:
      return "TTYWrap";
    case DescriptorKind.Unknown:
      return "FSEventWrap";
    default:
      return "PipeWrap";
  }
}

export function getActiveResourcesInfo(): string[] {
  const repeat = (name: string, count: int): string[] => Array(count).fill(name);
  const descriptors = watchers.flatMap((watcher) => (watcher?.isReferenced ? [nameOf(watcher.fd)] : []));
  const isFiring = !!firingTimeout && !firingTimeout._destroyed && firingTimeout.hasRef();
  return [
    ...repeat("FSReqCallback", workCount),
    ...descriptors,
    ...repeat("ProcessWrap", childCount()),
    ...repeat("Timeout", referencedTimerCount() + (isFiring ? 1 : 0)),
    ...repeat("Immediate", referencedImmediateCount()),
  ];
}
