// Which proxy a request goes through, as the variables HTTP_PROXY, HTTPS_PROXY and NO_PROXY say.
import { processObject } from "../../host/process/process.ts";
import { URL } from "../../web/url/url.ts";
import { fromString } from "../buffer/buffer.ts";
import { plainError } from "../internal/errors.ts";
import { isIPv4 } from "../net/address.ts";

export type ProxyEnvironment = Record<string, string | undefined>;

function toNumber(address: string): number {
  return address.split(".").reduce((total, part) => total * 256 + Number(part), 0);
}

function matches(pattern: string, host: string, port: unknown): boolean {
  if (pattern === "*" || pattern === host || pattern === `${host}:${port}`) return true;
  if (pattern.startsWith(".")) return `.${host}`.endsWith(pattern);
  if (pattern.startsWith("*.")) return host.endsWith(pattern.slice(1));
  const range = pattern.split("-").map((bound) => bound.trim());
  if (range.length !== 2 || ![host, ...range].every(isIPv4)) return false;
  return toNumber(range[0]) <= toNumber(host) && toNumber(host) <= toNumber(range[1]);
}

export class HttpProxy {
  readonly protocol: string;
  readonly host: string;
  readonly port: int;
  /** The value of Proxy-Authorization. */
  readonly authorization: string | undefined;
  readonly #exceptions: string[];

  constructor(address: string, exceptions: string) {
    const url = /[\r\n]/.test(address) ? null : URL.parse(address);
    if (!url) throw plainError("ERR_PROXY_INVALID_CONFIG", `Invalid proxy URL: ${address}`);
    const credentials = `${decodeURIComponent(url.username)}:${decodeURIComponent(url.password)}`;
    this.protocol = url.protocol;
    this.host = url.hostname.replace(/^\[|\]$/g, "");
    this.port = Number(url.port) || (url.protocol === "https:" ? 443 : 80);
    this.authorization = credentials === ":" ? undefined : `Basic ${fromString(credentials).toString("base64")}`;
    this.#exceptions = exceptions.split(",").map((pattern) => pattern.trim().toLowerCase());
  }

  serves({ host, port, socketPath }: { host?: string; port?: unknown; socketPath?: string }): boolean {
    const name = (host || "localhost").toLowerCase();
    return !socketPath && !this.#exceptions.some((pattern) => matches(pattern, name, port));
  }
}

/** For requests of that protocol. */
export function proxyIn(environment: ProxyEnvironment | undefined, protocol: string): HttpProxy | undefined {
  if (typeof environment !== "object" || environment === null) return undefined;
  const read = (name: string): string => environment[name] || environment[name.toUpperCase()] || "";
  const address = read(protocol === "https:" ? "https_proxy" : "http_proxy");
  return /^https?:\/\/|[\r\n]/.test(address) ? new HttpProxy(address, read("no_proxy")) : undefined;
}

export function ownEnvironment(): ProxyEnvironment {
  return (processObject as { env: ProxyEnvironment }).env;
}

/** What the global agents and `fetch` start with. */
export function startupProxyEnvironment(): ProxyEnvironment | undefined {
  const environment = ownEnvironment();
  return environment.NODE_USE_ENV_PROXY === "1" ? environment : undefined;
}
