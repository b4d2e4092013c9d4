// process.emitWarning.
import { ErrorType } from "../../../layout/kinds.ts";
import { makeError } from "../../es/error/create.ts";
import { isObject } from "../../es/operations.ts";
import { invalidType, requireString, retitle } from "../errors.ts";
import { isError } from "../inspect/errors.ts";
import { nextTick } from "../loop/ticks.ts";
import { ProcessFigure } from "./figures.ts";
import { process } from "./process.ts";
import { writeStandard } from "./stdio.ts";
import { hasExecOption } from "./values.ts";

function createWarning(message: string, type: unknown, code: unknown, detail: unknown): Indexable {
  const name = typeof type === "function" || !type ? "Warning" : type;
  requireString(name, "type");
  const warning = makeError(ErrorType.Plain, message) as Indexable;
  retitle(warning, name);
  warning.name = name;
  if (code !== undefined && typeof code !== "function") {
    requireString(code, "code");
    warning.code = code;
  }
  if (typeof detail === "string") warning.detail = detail;
  return warning;
}

export function emitWarning(warning: unknown, type?: unknown, code?: unknown): void {
  if (typeof warning === "string") {
    const options = typeof type === "object" && isObject(type) ? type : { type, code, detail: undefined };
    warning = createWarning(warning, options.type, options.code, options.detail);
  } else if (!isError(warning)) {
    throw invalidType("warning", "of type string or an instance of Error", warning);
  }
  if ((warning as Indexable).name === "DeprecationWarning") {
    if (process().noDeprecation || hasExecOption("--no-deprecation")) return;
    if (process().throwDeprecation) {
      return nextTick(() => {
        throw warning;
      });
    }
  }
  nextTick(() => process().emit("warning", warning));
}

/** The listener that `process` starts with. */
export function printWarning(warning: unknown): void {
  if (!isError(warning) || $getVariable("NODE_NO_WARNINGS") === "1" || hasExecOption("--no-warnings")) return;
  const { code, detail, name } = warning;
  if (hasExecOption(`--disable-warning=${code}`) || hasExecOption(`--disable-warning=${name}`)) return;
  const isDeprecation = name === "DeprecationWarning";
  const traces =
    hasExecOption("--trace-warnings") ||
    (isDeprecation && (process().traceDeprecation || hasExecOption("--trace-deprecation")));
  const heading = `(node:${$processFigure(ProcessFigure.Pid)}) ${code ? `[${code}] ` : ""}${traces ? warning.stack : warning}`;
  writeStandard(2, typeof detail === "string" ? `${heading}\n${detail}\n` : `${heading}\n`);
}
