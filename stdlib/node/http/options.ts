// The options that a server and a client's request share.
import { integerIn, invalidValue, requireBoolean } from "../internal/errors.ts";
import { Validation } from "./syntax.ts";

const VALIDATIONS = ["strict", "relaxed", "insecure"];

export interface MessageOptions {
  maxHeaderSize?: int;
  insecureHTTPParser?: boolean;
  httpValidation?: string;
  joinDuplicateHeaders?: boolean;
  uniqueHeaders?: string[];
}

export interface MessageSettings extends MessageOptions {
  maxHeadersCount: int | null;
  _validation: Validation;
  /** In lower case: the fields whose values go out on one line. */
  _uniqueHeaders: Set<string> | undefined;
}

export function optionalBoolean(value: unknown, name: string): boolean | undefined {
  if (value !== undefined) requireBoolean(value, `options.${name}`);
  return value;
}

export function optionalCount(value: unknown, name: string): int | undefined {
  return value === undefined ? undefined : integerIn(value, name, 0);
}

export function takeMessageOptions(owner: MessageSettings, options: MessageOptions): void {
  const { httpValidation, uniqueHeaders } = options;
  owner.maxHeaderSize = optionalCount(options.maxHeaderSize, "maxHeaderSize");
  owner.insecureHTTPParser = optionalBoolean(options.insecureHTTPParser, "insecureHTTPParser");
  owner.joinDuplicateHeaders = optionalBoolean(options.joinDuplicateHeaders, "joinDuplicateHeaders");
  owner.httpValidation = httpValidation;
  owner.maxHeadersCount = null;
  owner._uniqueHeaders = Array.isArray(uniqueHeaders)
    ? new Set(uniqueHeaders.map((name) => name.toLowerCase()))
    : undefined;
  owner._validation = owner.insecureHTTPParser ? Validation.Insecure : Validation.Strict;
  if (httpValidation === undefined) return;
  if (!VALIDATIONS.includes(httpValidation))
    throw invalidValue("options.httpValidation", httpValidation, "must be one of: 'strict', 'relaxed', 'insecure'");
  if (owner.insecureHTTPParser !== undefined)
    throw invalidValue(
      "options.httpValidation",
      httpValidation,
      "cannot be used together with options.insecureHTTPParser",
    );
  owner._validation = VALIDATIONS.indexOf(httpValidation);
}
