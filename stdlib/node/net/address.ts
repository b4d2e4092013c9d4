// Addresses of sockets, as programs give them.
import { describeReceived, systemError } from "../../host/errors.ts";
import { awaitWork } from "../../host/loop/io.ts";
import { invalidValue, plainError, rangeError } from "../internal/errors.ts";
import type { Endpoint } from "../system/sockets.ts";

const ZONED = /^([^%]*:[^%]*)%[0-9a-z.:-]+$/i;

const scratch = new Uint8Array(16);

export function withoutZone(address: string): string {
  return address.includes("%") ? (ZONED.exec(address)?.[1] ?? address) : address;
}

export function isIP(input: unknown): int {
  const text = `${input}`;
  return text.includes("\0") ? 0 : $parseAddress(withoutZone(text), scratch);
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
  throw rangeError("ERR_SOCKET_BAD_PORT", `${name} should be >= 0 and < 65536. Received ${describeReceived(port)}.`);
}

export function describeEndpoint({ address, port }: Endpoint): string {
  return port ? `${address}:${port}` : address;
}

/** As in "connect ECONNREFUSED 127.0.0.1:80". */
export function endpointError(errno: int, syscall: string, endpoint: Endpoint): Error {
  const { address, port } = endpoint;
  const message = `${syscall} ${$errorCode(errno)} ${describeEndpoint(endpoint)}`;
  return systemError(message, errno, syscall, port ? { address, port } : { address });
}

export function isPath(value: unknown): value is string {
  return typeof value === "string" && !(Number(value) >= 0);
}

/** libuv's numbers, which are the same on every system. */
const LOOKUP_ERRORS: Record<string, int | undefined> = {
  EAI_AGAIN: -3001,
  EAI_BADFLAGS: -3002,
  EAI_FAIL: -3004,
  EAI_MEMORY: -3006,
  ENOTFOUND: -3008,
};

export function lookupError(code: string, syscall: string, hostname: string): Error {
  const details = { errno: LOOKUP_ERRORS[code] ?? -$errorNumber(code), code, syscall, hostname };
  return Object.assign(new Error(`${syscall} ${code} ${hostname}`), details);
}

/** `family` is 4, 6, or 0 for either. `hints` are the flags of `dns.lookup`. */
export function lookUp(
  hostname: string,
  family: int,
  callback: (error: Error | null, addresses: string[]) => void,
  hints: int = 0,
): void {
  awaitWork($startLookup(hostname, family, hints), (found) =>
    typeof found === "string"
      ? callback(lookupError(found, "getaddrinfo", hostname), [])
      : callback(null, found as string[]),
  );
}

/** `connect` and `listen` take options, a path, or a port and a host; and then perhaps a callback. */
export function readEndpointArguments<Options>(args: unknown[]): [Options, Callable | undefined] {
  if (Array.isArray(args[0])) return readEndpointArguments(args[0]);
  if (args.length === 0) return [{} as Options, undefined];
  const [first, second] = args;
  const last = args.at(-1);
  const callback = typeof last === "function" ? (last as Callable) : undefined;
  if (typeof first === "object" && first !== null) return [first as Options, callback];
  if (isPath(first)) return [{ path: first } as Options, callback];
  const port = typeof first === "function" ? undefined : first;
  return [(typeof second === "string" ? { port, host: second } : { port }) as Options, callback];
}

/** How a block list reads a SocketAddress, without linking that class. */
export const kAddress = Symbol("kAddress");

/** Of "ipv4" or "ipv6". */
export function versionOf(family: string): int {
  if (!/^ipv[46]$/i.test(family)) throw invalidValue("options.family", family);
  return Number(family.at(-1));
}

export function addressBytes(address: string, version: int): Uint8Array {
  if (isIP(address) !== version) throw plainError("ERR_INVALID_ADDRESS", "Invalid socket address");
  return scratch.slice(0, version === 4 ? 4 : 16);
}
