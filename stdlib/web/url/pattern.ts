// URLPattern (URL Pattern Standard): urlpattern-polyfill, behind Node's checks and its form of results.
import { URLPattern as Matcher } from "urlpattern-polyfill/urlpattern";
import { typeError } from "../../node/internal/errors.ts";
import { defineInterface } from "../interface.ts";

const COMPONENTS = ["protocol", "username", "password", "hostname", "port", "pathname", "search", "hash"] as const;
const RESULT_KEYS = [...COMPONENTS, "inputs"].toSorted();

type Input = string | Record<string, string>;

const wrongType = (message: string): Error => typeError("ERR_INVALID_ARG_TYPE", message);

/** Each member is read once, so that what a getter throws is not taken for a bad pattern. */
function toInput(given: unknown, complaint: string): Input {
  if (typeof given === "string") return given;
  if (given !== undefined && typeof given !== "object") throw wrongType(complaint);
  const members = [...COMPONENTS, "baseURL"].map((name) => [name, (given as Indexable | null | undefined)?.[name]]);
  return Object.fromEntries(members.filter(([, value]) => typeof value === "string"));
}

function toBase(given: unknown): string | undefined {
  if (given === undefined || typeof given === "string") return given;
  throw wrongType("baseURL must be a string");
}

export class URLPattern {
  readonly #matcher: Matcher;

  constructor(...[given, ...rest]: unknown[]) {
    const input = toInput(given, "Input must be an object or a string");
    const hasBase = rest.length > 1 || typeof rest[0] === "string";
    const [base, options] = hasBase ? [toBase(rest[0]), rest[1]] : [undefined, rest[0]];
    if (options !== undefined && typeof options !== "object") throw wrongType("options must be an object");
    const settings = { ignoreCase: Boolean((options as Indexable | null | undefined)?.ignoreCase) };
    try {
      this.#matcher = base === undefined ? new Matcher(input, settings) : new Matcher(input, base, settings);
    } catch {
      throw typeError("ERR_INVALID_URL_PATTERN", "Failed to construct URLPattern");
    }
  }

  static #matcherOf(self: unknown): Matcher {
    if (typeof self === "object" && self !== null && #matcher in self) return self.#matcher;
    throw new TypeError("Illegal invocation");
  }

  static #match(self: unknown, verb: string, given: unknown, givenBase: unknown): Indexable | null {
    const matcher = URLPattern.#matcherOf(self);
    const [input, base] = [toInput(given, "URLPattern input needs to be a string or an object"), toBase(givenBase)];
    if (typeof input !== "string" && base !== undefined)
      throw typeError("ERR_OPERATION_FAILED", `Failed to ${verb} URLPattern`);
    return matcher.exec(input, base) as Indexable | null;
  }

  static {
    for (const name of [...COMPONENTS, "hasRegExpGroups"] as const) {
      const get = function (this: unknown): unknown {
        return URLPattern.#matcherOf(this)[name];
      };
      Object.defineProperty(URLPattern.prototype, name, { get, configurable: true });
    }
  }

  exec(input: unknown = undefined, base: unknown = undefined): object | null {
    const found = URLPattern.#match(this, "exec", input, base);
    if (!found) return null;
    const result: Indexable = Object.create(null);
    for (const key of RESULT_KEYS) {
      const part = found[key] as Indexable;
      result[key] = key === "inputs" ? part : { groups: part.groups, input: part.input };
    }
    return result;
  }

  test(input: unknown = undefined, base: unknown = undefined): boolean {
    return URLPattern.#match(this, "test", input, base) !== null;
  }
}

defineInterface(URLPattern);
