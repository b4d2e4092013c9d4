// TypeScript that is loaded at run time. Lines stay where they are.
import { transform } from "sucrase";
import { ErrorType } from "../../../layout/kinds.ts";
import { codedError, notImplemented, requireString } from "../../host/errors.ts";
import { invalidValue, requireObject } from "../internal/errors.ts";

interface StripOptions {
  readonly mode?: unknown;
  readonly sourceMap?: unknown;
  readonly sourceUrl?: unknown;
}

export function stripTypeScriptTypes(code: unknown, options: StripOptions = {}): string {
  requireString(code, "code");
  requireObject(options, "options");
  const { mode = "strip", sourceMap, sourceUrl = "" } = options;
  if (mode !== "strip") throw invalidValue("options.mode", mode, "must be one of: 'strip'");
  if (sourceMap) throw notImplemented("The option sourceMap of stripTypeScriptTypes");
  requireString(sourceUrl, "options.sourceUrl");
  try {
    const stripped = transform(code, {
      transforms: ["typescript"],
      disableESTransforms: true,
      keepUnusedImports: true,
    }).code;
    return sourceUrl ? `${stripped}\n\n//# sourceURL=${sourceUrl}` : stripped;
  } catch (error) {
    throw error instanceof SyntaxError
      ? codedError(ErrorType.Syntax, "ERR_INVALID_TYPESCRIPT_SYNTAX", error.message)
      : error;
  }
}
