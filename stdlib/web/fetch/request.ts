// Request (Fetch Standard, 5.4).
import { customInspect } from "../../host/inspect/inspect.ts";
import { isToken } from "../../node/http/fields.ts";
import { AbortController, AbortSignal } from "../abort.ts";
import { defineInterface, showAs } from "../interface.ts";
import { URL } from "../url/url.ts";
import { Body, contentOf, toContent } from "./body.ts";
import type { Dispatcher } from "./dispatcher.ts";
import { Headers, type HeadersInit } from "./headers.ts";

const STANDARD_METHODS = ["DELETE", "GET", "HEAD", "OPTIONS", "POST", "PUT"];
const FORBIDDEN_METHODS = ["CONNECT", "TRACE", "TRACK"];

/** The options that take one of some words. The first is the default. */
export const CHOICES = {
  cache: ["default", "no-store", "reload", "no-cache", "force-cache", "only-if-cached"],
  credentials: ["same-origin", "omit", "include"],
  duplex: ["half"],
  mode: ["cors", "no-cors", "same-origin"],
  priority: ["auto", "high", "low"],
  redirect: ["follow", "manual", "error"],
  referrerPolicy: [
    "",
    "no-referrer",
    "no-referrer-when-downgrade",
    "same-origin",
    "origin",
    "strict-origin",
    "origin-when-cross-origin",
    "strict-origin-when-cross-origin",
    "unsafe-url",
  ],
};

type Choice = keyof typeof CHOICES;

export interface RequestInit extends Partial<Record<Choice, string>> {
  method?: string;
  headers?: HeadersInit;
  body?: unknown;
  referrer?: string;
  integrity?: string;
  keepalive?: boolean;
  signal?: AbortSignal | null;
  window?: null;
  dispatcher?: Dispatcher;
}

interface Settings extends Record<Choice, string> {
  url: string;
  method: string;
  referrer: string;
  integrity: string;
  keepalive: boolean;
  dispatcher: Dispatcher | undefined;
  /** The signal that the request's own follows. */
  leader: AbortSignal | undefined;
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

function toReferrer(given: string): string {
  const href = given === "" ? "" : URL.parse(given)?.href;
  if (href === undefined) throw new TypeError(`Referrer "${given}" is not a valid URL.`);
  return href;
}

/** Packages bring signals of their own, which are followed by their event. */
function toLeader(signal: AbortSignal): AbortSignal {
  if (signal instanceof AbortSignal) return signal;
  const foreign = signal as AbortSignal;
  if (typeof foreign.aborted !== "boolean" || typeof foreign.addEventListener !== "function")
    throw new TypeError("RequestInit: Expected signal to be an instance of AbortSignal.");
  const controller = new AbortController();
  if (foreign.aborted) controller.abort(foreign.reason);
  else foreign.addEventListener("abort", () => controller.abort(foreign.reason), { once: true });
  return controller.signal;
}

function choose(name: Choice, init: RequestInit, base: Settings | undefined): string {
  if (init[name] === undefined) return base?.[name] ?? CHOICES[name][0];
  const word = `${init[name]}`;
  if (CHOICES[name].includes(word)) return word;
  throw new TypeError(
    `Request constructor: ${word} is not an accepted type. Expected one of ${CHOICES[name].join(", ")}.`,
  );
}

function readSettings(input: unknown, init: RequestInit, base: Settings | undefined): Settings {
  if (typeof init !== "object")
    throw new TypeError("Request constructor: Expected init to be one of: Null, Undefined, Object.");
  if (init.window !== undefined && init.window !== null) throw new TypeError("'window' option 'client' must be null");
  // Any option makes it a new request, which does not inherit where the old one came from.
  const origin = Object.keys(init).length === 0 ? base : undefined;
  const { method, referrer, integrity, keepalive, signal } = init;
  const settings = {
    url: base?.url ?? toUrl(input),
    method: method === undefined ? (base?.method ?? "GET") : toMethod(`${method}`),
    cache: choose("cache", init, base),
    credentials: choose("credentials", init, base),
    duplex: choose("duplex", init, base),
    mode: choose("mode", init, base),
    priority: choose("priority", init, base),
    redirect: choose("redirect", init, base),
    referrerPolicy: choose("referrerPolicy", init, origin),
    referrer: referrer === undefined ? (origin?.referrer ?? "about:client") : toReferrer(`${referrer}`),
    integrity: integrity === undefined || integrity === null ? (base?.integrity ?? "") : `${integrity}`,
    keepalive: keepalive === undefined ? !!base?.keepalive : !!keepalive,
    dispatcher: init.dispatcher ?? base?.dispatcher,
    leader: signal === undefined ? base?.leader : signal === null ? undefined : toLeader(signal),
  };
  if (settings.cache === "only-if-cached" && settings.mode !== "same-origin")
    throw new TypeError("'only-if-cached' can be set only with 'same-origin' mode");
  if (settings.mode === "no-cors" && !["GET", "HEAD", "POST"].includes(settings.method))
    throw new TypeError(`'${settings.method} is unsupported in no-cors mode.`);
  return settings;
}

export let settingsOf: (request: Request) => Settings;

export class Request extends Body {
  readonly #settings: Settings;
  #signal: AbortSignal | undefined = undefined;

  static {
    settingsOf = (request) => request.#settings;
  }

  constructor(input: unknown, init: RequestInit | null = null) {
    const base = input instanceof Request ? input : undefined;
    const settings = readSettings(input, init ?? {}, base && base.#settings);
    const headers = new Headers(init?.headers ?? base?.headers);
    const given = toContent(init?.body, headers);
    const inherited = base ? contentOf(base) : null;
    if ((given || inherited) && (settings.method === "GET" || settings.method === "HEAD"))
      throw new TypeError("Request with GET/HEAD method cannot have body.");
    if (given && !given.bytes) {
      if (settings.keepalive) throw new TypeError("keepalive");
      if (!init!.duplex) throw new TypeError("RequestInit: duplex option is required when sending a body.");
    }
    super(given ?? (inherited && (init === KEEPS_BODY ? inherited.clone() : inherited.transfer())), headers);
    this.#settings = settings;
  }

  get method(): string {
    return this.#settings.method;
  }
  get url(): string {
    return this.#settings.url;
  }
  get destination(): string {
    return "";
  }
  get referrer(): string {
    return this.#settings.referrer;
  }
  get referrerPolicy(): string {
    return this.#settings.referrerPolicy;
  }
  get mode(): string {
    return this.#settings.mode;
  }
  get credentials(): string {
    return this.#settings.credentials;
  }
  get cache(): string {
    return this.#settings.cache;
  }
  get redirect(): string {
    return this.#settings.redirect;
  }
  get integrity(): string {
    return this.#settings.integrity;
  }
  get keepalive(): boolean {
    return this.#settings.keepalive;
  }
  get isReloadNavigation(): boolean {
    return false;
  }
  get isHistoryNavigation(): boolean {
    return false;
  }
  get signal(): AbortSignal {
    const { leader } = this.#settings;
    return (this.#signal ??= AbortSignal.any(leader ? [leader] : []));
  }
  get duplex(): string {
    return this.#settings.duplex;
  }

  clone(): Request {
    return new Request(this, KEEPS_BODY);
  }

  [customInspect](depth: number | null, options: object): string {
    const { method, url, headers, destination, referrer, referrerPolicy, mode, credentials, cache, redirect } = this;
    const { integrity, keepalive, isReloadNavigation, isHistoryNavigation, signal } = this;
    const fields = { method, url, headers, destination, referrer, referrerPolicy, mode, credentials, cache, redirect };
    return showAs(
      this,
      { ...fields, integrity, keepalive, isReloadNavigation, isHistoryNavigation, signal },
      depth,
      options,
    );
  }
}

defineInterface(Request);
