// Request (Fetch Standard, 5.4).
import { customInspect } from "../../host/inspect/inspect.ts";
import { isToken } from "../../node/http/fields.ts";
import { AbortController, type AbortSignal } from "../abort.ts";
import { defineInterface, showAs } from "../interface.ts";
import { URL } from "../url/url.ts";
import { Body, takeContent, toContent } from "./body.ts";
import { Headers, type HeadersInit } from "./headers.ts";

const STANDARD_METHODS = ["DELETE", "GET", "HEAD", "OPTIONS", "POST", "PUT"];
const FORBIDDEN_METHODS = ["CONNECT", "TRACE", "TRACK"];

/** These matter only in a browser. */
interface Policy {
  credentials?: string;
  mode?: string;
  cache?: string;
  keepalive?: boolean;
}

export interface RequestInit extends Policy {
  method?: string;
  headers?: HeadersInit;
  body?: unknown;
  redirect?: string;
  signal?: AbortSignal | null;
  duplex?: string;
}

/** In place of options, for a copy that leaves the original usable. */
const KEEPS_BODY: RequestInit = {};

function toUrl(input: unknown): string {
  let url;
  try {
    url = new URL(`${input}`);
  } catch (cause) {
    throw new TypeError(`Failed to parse URL from ${input}`, { cause });
  }
  if (url.username || url.password)
    throw new TypeError(`Request cannot be constructed from a URL that includes credentials: ${input}`);
  return url.href;
}

function toMethod(method: string): string {
  const upper = method.toUpperCase();
  if (!isToken(method)) throw new TypeError(`'${method}' is not a valid HTTP method.`);
  if (FORBIDDEN_METHODS.includes(upper)) throw new TypeError(`'${method}' HTTP method is unsupported.`);
  return STANDARD_METHODS.includes(upper) ? upper : method;
}

export class Request extends Body {
  readonly #url: string;
  readonly #method: string;
  readonly #redirect: string;
  readonly #signal: AbortSignal;
  readonly #policy: Policy;

  constructor(input: unknown, init?: RequestInit | null) {
    const base = input instanceof Request ? input : undefined;
    const url = base?.url ?? toUrl(input);
    const method = toMethod(`${init?.method ?? base?.method ?? "GET"}`);
    const headers = new Headers(init?.headers ?? base?.headers);
    const given = toContent(init?.body, headers);
    const content = given ?? (base ? takeContent(base, init === KEEPS_BODY) : null);
    if (content && (method === "GET" || method === "HEAD"))
      throw new TypeError("Request with GET/HEAD method cannot have body.");
    if (given && !given.bytes && !init!.duplex)
      throw new TypeError("RequestInit: duplex option is required when sending a body.");
    super(content, headers);
    this.#policy = {
      credentials: init?.credentials ?? base?.credentials,
      mode: init?.mode ?? base?.mode,
      cache: init?.cache ?? base?.cache,
      keepalive: init?.keepalive ?? base?.keepalive,
    };
    this.#url = url;
    this.#method = method;
    this.#redirect = init?.redirect ?? base?.redirect ?? "follow";
    this.#signal = (init?.signal === undefined ? base?.signal : init.signal) ?? new AbortController().signal;
  }

  get url(): string {
    return this.#url;
  }

  get method(): string {
    return this.#method;
  }

  get redirect(): string {
    return this.#redirect;
  }

  get signal(): AbortSignal {
    return this.#signal;
  }

  get credentials(): string {
    return this.#policy.credentials ?? "same-origin";
  }

  get mode(): string {
    return this.#policy.mode ?? "cors";
  }

  get cache(): string {
    return this.#policy.cache ?? "default";
  }

  get keepalive(): boolean {
    return !!this.#policy.keepalive;
  }

  get duplex(): string {
    return "half";
  }

  clone(): Request {
    return new Request(this, KEEPS_BODY);
  }

  [customInspect](depth: number | null, options: object): string {
    const { method, url, headers, redirect, signal } = this;
    return showAs(this, { method, url, headers, redirect, signal }, depth, options);
  }
}

defineInterface(Request);
