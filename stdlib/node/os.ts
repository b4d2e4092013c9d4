// node:os.
import { ProcessFigure } from "../host/process/figures.ts";
import { Buffer } from "./buffer/buffer.ts";
import { integerIn } from "./internal/errors.ts";
import { constants } from "./os/constants.ts";
import { libuvError } from "./system/errors.ts";

export { constants };

const [MIN_PID, MAX_PID] = [-(2 ** 31), 2 ** 31 - 1];

interface User<Text> {
  uid: int;
  gid: int;
  username: Text;
  homedir: Text;
  shell: Text;
}

export const EOL = "\n";
export const devNull = "/dev/null";
export const arch = (): string => $architectureName();
export const platform = (): string => $platformName();
export const endianness = (): string => "LE";
export const type = (): string => $systemNames()[0];
export const hostname = (): string => $systemNames()[1];
export const release = (): string => $systemNames()[2];
export const version = (): string => $systemNames()[3];
export const machine = (): string => $systemNames()[4];
export const totalmem = (): number => $totalMemory();
export const freemem = (): number => $freeMemory();
export const uptime = (): number => $machineUptime();
export const loadavg = (): number[] => [$loadAverage(0), $loadAverage(1), $loadAverage(2)];
export const availableParallelism = (): int => $usableProcessors();
export const homedir = (): string => $getVariable("HOME") ?? (userInfo().homedir as string);

export function tmpdir(): string {
  const path = $getVariable("TMPDIR") || $getVariable("TMP") || $getVariable("TEMP") || "/tmp";
  return path.length > 1 && path.endsWith("/") ? path.slice(0, -1) : path;
}

export function userInfo(options?: { encoding?: string } | null): User<string | Buffer> {
  const encoding = typeof options === "object" ? options?.encoding : undefined;
  const [uid, gid] = [$processFigure(ProcessFigure.EffectiveUser), $processFigure(ProcessFigure.EffectiveGroup)];
  const entry = $userEntry(uid);
  if (!entry) throw libuvError(constants.errno.ENOENT, "uv_os_get_passwd");
  const [username, homedir, shell] = entry.map((text) => {
    const bytes = Buffer.from(text, "latin1");
    return encoding === "buffer" ? bytes : bytes.toString(Buffer.isEncoding(encoding) ? encoding : "utf8");
  });
  return Object.setPrototypeOf({ uid, gid, username, homedir, shell }, null);
}

export function cpus(): object[] {
  return $processors().map(([model, speed, user, nice, sys, idle, irq]) => ({
    model,
    speed,
    times: { user, nice, sys, idle, irq },
  }));
}

function countBits(bytes: Uint8Array): int {
  return bytes.reduce((count, byte) => count + byte.toString(2).replaceAll("0", "").length, 0);
}

export function networkInterfaces(): Record<string, object[]> {
  const interfaces: Record<string, object[]> = {};
  const found = $networkAddresses();
  if (typeof found === "number") throw libuvError(-found, "uv_interface_addresses");
  for (const [name, address, netmask, hardware, internal, scopeid] of found) {
    const mask = new Uint8Array(16);
    const family = `IPv${$parseAddress(netmask, mask)}`;
    const mac = Array.from(hardware, (byte) => byte.charCodeAt(0).toString(16).padStart(2, "0")).join(":");
    const entry = { address, netmask, family, mac, internal, cidr: `${address}/${countBits(mask)}` };
    (interfaces[name] ??= []).push(family === "IPv4" ? entry : { ...entry, scopeid });
  }
  return interfaces;
}

export function getPriority(pid: unknown = 0): int {
  const [errno, priority] = $getPriority(integerIn(pid, "pid", MIN_PID, MAX_PID));
  if (errno !== 0) throw libuvError(errno, "uv_os_getpriority");
  return priority;
}

export function setPriority(pid: unknown, priority?: unknown): void {
  if (priority === undefined) [pid, priority] = [0, pid];
  const errno = $setPriority(integerIn(pid, "pid", MIN_PID, MAX_PID), integerIn(priority, "priority", -20, 19));
  if (errno !== 0) throw libuvError(errno, "uv_os_setpriority");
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

const os = {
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

for (const name of ["constants", "EOL", "devNull"]) Object.defineProperty(os, name, { writable: false });

export default os;
