// Addresses of sockets, as programs give them.
import { awaitWork } from "../../host/loop/io.ts";
import { inspect } from "../../host/inspect/inspect.ts";
import { rangeError } from "../internal/errors.ts";
import type { Endpoint } from "../system/sockets.ts";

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

export function describeEndpoint({ address, port }: Endpoint): string {
  return port ? `${address}:${port}` : address;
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
