// The name servers that a resolver asks, and what the system's own files say.
import { requireString } from "../../host/errors.ts";
import { requireArray, typeError } from "../internal/errors.ts";
import { isIP, withoutZone } from "../net/address.ts";
import { readSmallFile } from "../system/small-file.ts";

const DNS_PORT = 53;

export interface Server {
  readonly address: string;
  readonly port: int;
}

/** The words of each line, without comments. */
function readTable(path: string): string[][] {
  const text = readSmallFile(path);
  return typeof text === "string"
    ? text.split("\n").map((line) =>
        line
          .replace(/[#;].*/, "")
          .trim()
          .split(/\s+/),
      )
    : [];
}

export function bytesOfAddress(address: string): Uint8Array {
  const bytes = new Uint8Array(16);
  return bytes.subarray(0, $parseAddress(withoutZone(address), bytes) === 4 ? 4 : 16);
}

export function canonicalAddress(address: string): string {
  return $formatAddress(bytesOfAddress(address));
}

export function invalidAddress(address: string): Error {
  return typeError("ERR_INVALID_IP_ADDRESS", `Invalid IP address: ${address}`);
}

export function systemServers(): Server[] {
  const lines = readTable("/etc/resolv.conf").filter(([keyword, address]) => keyword === "nameserver" && isIP(address));
  return (lines.length > 0 ? lines.map(([, address]) => address) : ["127.0.0.1"]).map((address) => ({
    address,
    port: DNS_PORT,
  }));
}

/** The names that the hosts file gives the address. */
export function hostsFileNames(address: string): string[] | undefined {
  const wanted = canonicalAddress(address);
  const lines = readTable("/etc/hosts").filter(([each]) => isIP(each) && canonicalAddress(each) === wanted);
  return lines.length > 0 ? lines.flatMap((words) => words.slice(1)) : undefined;
}

function toServer(text: unknown, index: int): Server {
  requireString(text, `servers[${index}]`);
  const [, address, port] = isIP(text)
    ? [text, text]
    : (/^\[(.+)\](?::(\d+))?$/.exec(text) ?? /^(.+):(\d+)$/.exec(text) ?? []);
  if (!isIP(address) || Number(port) > 0xffff) throw invalidAddress(text);
  return { address: address!.includes("%") ? address! : canonicalAddress(address!), port: Number(port) || DNS_PORT };
}

export function toServers(texts: unknown): Server[] {
  requireArray(texts, "servers");
  const servers = texts.flatMap((text, index) => [toServer(text, index)]);
  return [...new Map(servers.map((server) => [describeServer(server), server])).values()];
}

export function describeServer({ address, port }: Server): string {
  return port === DNS_PORT ? address : isIP(address) === 6 ? `[${address}]:${port}` : `${address}:${port}`;
}
