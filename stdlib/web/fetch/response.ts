// Response (Fetch Standard, 5.5).
import { customInspect } from "../../host/inspect/inspect.ts";
import { isFieldText } from "../../node/http/fields.ts";
import { defineInterface, showAs } from "../interface.ts";
import { URL } from "../url/url.ts";
import { Body, contentOf, toContent } from "./body.ts";
import { freezeHeaders, Headers, type HeadersInit } from "./headers.ts";

export const REDIRECT_STATUSES = [301, 302, 303, 307, 308];
export const BODILESS_STATUSES = [101, 204, 205, 304];

interface ResponseInit {
  status?: int;
  statusText?: string;
  headers?: HeadersInit;
}

interface Origin {
  readonly type: string;
  readonly url: string;
  readonly redirected: boolean;
  readonly status: int;
  readonly statusText: string;
}

/** Says where a response came from, and makes its headers read-only. */
export let seal: (response: Response, origin: Partial<Origin>) => Response;

export class Response extends Body {
  #origin: Origin;

  static {
    seal = (response, origin) => {
      response.#origin = { ...response.#origin, ...origin };
      freezeHeaders(response.headers);
      return response;
    };
  }

  constructor(body?: unknown, init?: ResponseInit | null) {
    if (init !== undefined && typeof init !== "object")
      throw new TypeError("Response constructor: Expected init to be one of: Null, Undefined, Object.");
    const { status: givenStatus = 200, statusText: givenText = "" } = init ?? {};
    const [status, statusText] = [givenStatus & 0xffff, `${givenText}`];
    if (status < 200 || status > 599)
      throw new RangeError('init["status"] must be in the range of 200 to 599, inclusive.');
    if (!isFieldText(statusText)) throw new TypeError("Invalid statusText");
    const headers = new Headers(init?.headers);
    const content = toContent(body, headers);
    if (content && BODILESS_STATUSES.includes(status))
      throw new TypeError(`Response constructor: Invalid response status code ${status}`);
    super(content, headers);
    this.#origin = { type: "default", url: "", redirected: false, status, statusText };
  }

  static error(): Response {
    return seal(new Response(), { type: "error", status: 0 });
  }

  static json(data: unknown, init?: ResponseInit): Response {
    const text = JSON.stringify(data);
    if (text === undefined) throw new TypeError("Value is not JSON serializable");
    const headers = new Headers(init?.headers);
    if (!headers.has("content-type")) headers.set("content-type", "application/json");
    return new Response(text, { status: init?.status, statusText: init?.statusText, headers });
  }

  static redirect(url: unknown, givenStatus = 302): Response {
    const status = givenStatus & 0xffff;
    if (!REDIRECT_STATUSES.includes(status)) throw new RangeError(`Invalid status code ${status}`);
    return seal(new Response(null, { status, headers: { location: new URL(`${url}`).href } }), {});
  }

  get type(): string {
    return this.#origin.type;
  }

  get url(): string {
    return this.#origin.url;
  }

  get redirected(): boolean {
    return this.#origin.redirected;
  }

  get status(): int {
    return this.#origin.status;
  }

  get ok(): boolean {
    return this.status >= 200 && this.status <= 299;
  }

  get statusText(): string {
    return this.#origin.statusText;
  }

  clone(): Response {
    const copy = new Response(contentOf(this)?.clone(), { headers: this.headers });
    copy.#origin = this.#origin;
    return this.type === "default" ? copy : seal(copy, {});
  }

  [customInspect](depth: number | null, options: object): string {
    const { status, statusText, headers, body, bodyUsed, ok, redirected, type, url } = this;
    return showAs(this, { status, statusText, headers, body, bodyUsed, ok, redirected, type, url }, depth, options);
  }
}

defineInterface(Response);
