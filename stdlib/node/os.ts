// node:os.
import { errnoError } from "../host/errors.ts";
import { ProcessFigure } from "../host/process/figures.ts";
import { integerIn } from "./internal/errors.ts";
import { constants } from "./os/constants.ts";
import { Call } from "./system/calls.ts";
import { bytesIn, readReport, valuesIn } from "./system/reports.ts";

export { constants };

const MILLISECONDS_PER_TICK = 10;

/** The fields of `struct utsname`. */
enum SystemName {
  Type,
  Host,
  Release,
  Version,
  Machine,
}

function systemName(field: SystemName): string {
  const fieldBytes = 65;
  const record = new Uint8Array(6 * fieldBytes);
  $systemCall([Call.SystemName, record]);
  return $decodeUtf8(record, field * fieldBytes, record.indexOf(0, field * fieldBytes));
}

export const EOL = "\n";
export const devNull = "/dev/null";
export const arch = (): string => $architectureName();
export const platform = (): string => $platformName();
export const endianness = (): string => "LE";
export const type = (): string => systemName(SystemName.Type);
export const hostname = (): string => systemName(SystemName.Host);
export const release = (): string => systemName(SystemName.Release);
export const version = (): string => systemName(SystemName.Version);
export const machine = (): string => systemName(SystemName.Machine);
export const totalmem = (): number => bytesIn("/proc/meminfo", "MemTotal");
export const freemem = (): number => bytesIn("/proc/meminfo", "MemAvailable");
export const uptime = (): number => parseFloat(readReport("/proc/uptime") || "0");
export const loadavg = (): number[] => (readReport("/proc/loadavg") || "0 0 0").split(" ", 3).map(Number);
export const homedir = (): string => $getVariable("HOME") ?? userInfo().homedir;

export function tmpdir(): string {
  const path = $getVariable("TMPDIR") || $getVariable("TMP") || $getVariable("TEMP") || "/tmp";
  return path.length > 1 && path.endsWith("/") ? path.slice(0, -1) : path;
}

export function userInfo(): { uid: int; gid: int; username: string; homedir: string; shell: string } {
  const entry = $userEntry();
  if (!entry) throw errnoError(constants.errno.ENOENT, "uv_os_get_passwd");
  const [uid, gid] = [$processFigure(ProcessFigure.EffectiveUser), $processFigure(ProcessFigure.EffectiveGroup)];
  return Object.setPrototypeOf({ uid, gid, username: entry[0], homedir: entry[1], shell: entry[2] }, null);
}

function countBits(bytes: Uint8Array): int {
  return bytes.reduce((count, byte) => count + byte.toString(2).replaceAll("0", "").length, 0);
}

export function availableParallelism(): int {
  const allowed = new Uint8Array(128);
  $systemCall([Call.Affinity, 0, allowed.length, allowed]);
  const [quota, period] = readReport("/sys/fs/cgroup/cpu.max").split(" ").map(Number);
  return Math.max(1, Math.min(countBits(allowed), Math.floor(quota / period) || Infinity));
}

export function cpus(): object[] {
  const details = readReport("/proc/cpuinfo");
  const [models, speeds] = [valuesIn(details, "model name"), valuesIn(details, "cpu MHz")];
  const lines = readReport("/proc/stat")
    .split("\n")
    .filter((line) => line.startsWith("cpu") && line[3] !== " ");
  return lines.map((line, index) => {
    const [, user, nice, sys, idle, , irq] = line.split(" ").map((ticks) => +ticks * MILLISECONDS_PER_TICK);
    return {
      model: models[index] ?? "unknown",
      speed: parseInt(speeds[index] ?? "0"),
      times: { user, nice, sys, idle, irq },
    };
  });
}

export function networkInterfaces(): Record<string, object[]> {
  const interfaces: Record<string, object[]> = {};
  const items = $networkAddresses();
  for (let i = 0; i < items.length; i += 4) {
    const [name, address, netmask] = items.slice(i, i + 3) as string[];
    const mask = new Uint8Array(16);
    const family = `IPv${$parseAddress(netmask, mask)}`;
    const mac = readReport(`/sys/class/net/${name}/address`).trim() || "00:00:00:00:00:00";
    const scope =
      family === "IPv4"
        ? {}
        : { scopeid: address.startsWith("fe80") ? +readReport(`/sys/class/net/${name}/ifindex`) : 0 };
    (interfaces[name] ??= []).push({
      address,
      netmask,
      family,
      mac,
      internal: items[i + 3],
      cidr: `${address}/${countBits(mask)}`,
      ...scope,
    });
  }
  return interfaces;
}

export function getPriority(pid: unknown = 0): int {
  const result = $systemCall([Call.GetPriority, 0, integerIn(pid, "pid", 0, 2 ** 31 - 1)]);
  if (result < 0) throw errnoError(-result, "uv_os_getpriority");
  // The kernel counts down from 20, to keep clear of errors.
  return 20 - result;
}

export function setPriority(pid: unknown, priority?: unknown): void {
  if (priority === undefined) [pid, priority] = [0, pid];
  const result = $systemCall([
    Call.SetPriority,
    0,
    integerIn(pid, "pid", 0, 2 ** 31 - 1),
    integerIn(priority, "priority", -20, 19),
  ]);
  if (result < 0) throw errnoError(-result, "uv_os_setpriority");
}

// Programs put these in templates and forget to call them, which works under Node.
const figures = [
  arch,
  availableParallelism,
  endianness,
  freemem,
  homedir,
  hostname,
  machine,
  platform,
  release,
  tmpdir,
  totalmem,
  type,
  uptime,
  version,
];
for (const read of figures) Object.assign(read, { [Symbol.toPrimitive]: () => read() });

export default {
  arch,
  availableParallelism,
  cpus,
  endianness,
  freemem,
  getPriority,
  homedir,
  hostname,
  loadavg,
  networkInterfaces,
  platform,
  release,
  setPriority,
  tmpdir,
  totalmem,
  type,
  userInfo,
  uptime,
  version,
  machine,
  constants,
  EOL,
  devNull,
};
