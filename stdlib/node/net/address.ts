// Addresses of sockets, as text and as the kernel's `sockaddr`.
import { awaitWork } from "../../host/loop/io.ts";
import { inspect } from "../../host/inspect/inspect.ts";
import { Buffer } from "../buffer/buffer.ts";
import { rangeError } from "../internal/errors.ts";
import { Call, DescriptorFlag, Errno } from "../system/calls.ts";

export enum Family {
  Unix = 1,
  Version4 = 2,
  Version6 = 10,
}

/** A level, times 256, plus a name. */
export enum SocketOption {
  ReuseAddress = 0x102,
  Error = 0x104,
  KeepAlive = 0x109,
  Linger = 0x10d,
  ReusePort = 0x10f,
  NoDelay = 0x601,
  KeepAliveDelay = 0x604,
  OnlyVersion6 = 0x291a,
}

const STREAM_SOCKET = 1;
const MAX_PATH_BYTES = 108;

export interface AddressInfo {
  address: string;
  family: string;
  port: int;
}

/** A path has no port. */
export interface Endpoint {
  address: string;
  port?: int;
}

function withoutZone(address: string): string {
  const percent = address.indexOf("%");
  return percent > 0 && percent < address.length - 1 && address.includes(":") ? address.slice(0, percent) : address;
}

export function isIP(input: unknown): int {
  return $parseAddress(withoutZone(`${input}`), new Uint8Array(16));
}

export function isIPv4(input: unknown): boolean {
  return isIP(input) === 4;
}

export function isIPv6(input: unknown): boolean {
  return isIP(input) === 6;
}

export function toPort(port: unknown, name: string): int {
  const isNumeric = typeof port === "number" || (typeof port === "string" && port.trim() !== "");
  if (isNumeric && +port === (+port & 0xffff)) return +port;
  throw rangeError(
    "ERR_SOCKET_BAD_PORT",
    `${name} should be >= 0 and < 65536. Received type ${typeof port} (${inspect(port)}).`,
  );
}

function familyOf({ address, port }: Endpoint): Family {
  return port === undefined ? Family.Unix : isIPv4(address) ? Family.Version4 : Family.Version6;
}

export function newSocket(endpoint: Endpoint): int {
  return $systemCall([
    Call.Socket,
    familyOf(endpoint),
    STREAM_SOCKET | DescriptorFlag.NonBlocking | DescriptorFlag.CloseOnExec,
    0,
  ]);
}

export function callWithAddress(call: Call.Bind | Call.Connect, fd: int, endpoint: Endpoint): int {
  const family = familyOf(endpoint);
  if (family === Family.Unix) {
    const record = Buffer.from(`\u0001\0${endpoint.address}`);
    return record.length - 2 > MAX_PATH_BYTES ? -Errno.Invalid : $systemCall([call, fd, record, record.length]);
  }
  const record = new Uint8Array(28);
  record.set([family, 0, endpoint.port! >> 8, endpoint.port!]);
  $parseAddress(withoutZone(endpoint.address), record.subarray(family === Family.Version4 ? 4 : 8));
  return $systemCall([call, fd, record, record.length]);
}

/** Undefined unless it is an IP address. */
export function readAddress(call: Call.OwnAddress | Call.PeerAddress, fd: int): AddressInfo | undefined {
  const record = new Uint8Array(128);
  if ($systemCall([call, fd, record, Int32Array.of(record.length)]) < 0 || record[0] === Family.Unix) return undefined;
  return {
    address: $formatAddress(record),
    family: record[0] === Family.Version4 ? "IPv4" : "IPv6",
    port: (record[2] << 8) | record[3],
  };
}

export function setOption(fd: int, option: SocketOption, ...values: int[]): void {
  $systemCall([Call.SetOption, fd, option >> 8, option & 0xff, Int32Array.from(values), 4 * values.length]);
}

/** The errno with which connecting ended, or 0. */
export function takeSocketError(fd: int): int {
  const errno = new Int32Array(1);
  $systemCall([Call.GetOption, fd, SocketOption.Error >> 8, SocketOption.Error & 0xff, errno, Int32Array.of(4)]);
  return errno[0];
}

export function describeEndpoint({ address, port }: Endpoint): string {
  return port ? `${address}:${port}` : address;
}

/** `family` is 4, 6, or 0 for either. */
export function lookUp(
  hostname: string,
  family: int,
  callback: (error: Error | null, addresses: string[]) => void,
): void {
  awaitWork($startLookup(hostname), (found) => {
    const addresses =
      typeof found === "string" ? [] : (found as string[]).filter((address) => !family || isIP(address) === family);
    if (addresses.length > 0) return callback(null, addresses);
    const code = typeof found === "string" ? found : "ENOTFOUND";
    const details = { errno: code === "ENOTFOUND" ? -3008 : -3001, code, syscall: "getaddrinfo", hostname };
    callback(Object.assign(new Error(`getaddrinfo ${code} ${hostname}`), details), addresses);
  });
}

/** `connect` and `listen` take options, a path, or a port and a host; and then perhaps a callback. */
export function readEndpointArguments<Options>(args: unknown[]): [Options, Callable | undefined] {
  const [first, second] = args;
  const last = args.at(-1);
  const callback = typeof last === "function" ? (last as Callable) : undefined;
  if (typeof first === "object" && first !== null) return [first as Options, callback];
  if (typeof first === "string" && !(Number(first) >= 0)) return [{ path: first } as Options, callback];
  return [
    {
      port: typeof first === "function" ? undefined : first,
      host: typeof second === "string" ? second : undefined,
    } as Options,
    callback,
  ];
}
