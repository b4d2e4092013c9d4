// The JSON object (ECMA-262, 25.5). runtime/json reads and writes the text.
import { Attr, Kind } from "../../../layout/kinds.ts";
import { syntaxError } from "../error/create.ts";
import { symbolToStringTag } from "../symbol/well-known.ts";
import { throwJsonSyntaxError } from "./errors.ts";
import { parseAndRevive } from "./revive.ts";
import { stringify } from "./stringify.ts";

function parse(text: unknown, reviver: unknown): unknown {
  const source = `${text}`;
  return typeof reviver === "function" ? parseAndRevive(source, reviver as Callable) : $parseJson(source, false);
}

function rawJSON(text: unknown): object {
  const source = `${text}`;
  if (source === "") throw syntaxError("Invalid value for JSON.rawJSON");
  if (source[0] === "[" || source[0] === "{" || source[0] <= " ") throwJsonSyntaxError(source, 0, undefined);
  if ($parseJson(source, true) !== source) throw syntaxError("Invalid value for JSON.rawJSON");
  const raw = $createWithSlots(Kind.RawJson, null, 0);
  $defineData(raw, "rawJSON", source, Attr.Enumerable);
  $preventExtensions(raw);
  return raw;
}

function isRawJSON(value: unknown): boolean {
  return $kindOf(value) === Kind.RawJson;
}

export const JsonObject: object = $builtinObject({
  properties: { parse, stringify, rawJSON, isRawJSON, [symbolToStringTag]: $withAttrs(Attr.Configurable, "JSON") },
});
