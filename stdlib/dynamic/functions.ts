// Functions from the text of their parameters and their body.
import type { Entry, Origin, Surroundings } from "../../layout/dynamic.ts";
import { compiler } from "./machine.ts";

const COMMONJS_PARAMETERS = ["exports", "require", "module", "__filename", "__dirname"];

/** `head` is the text up to the brace that opens the body. */
export function compileWithHead(head: string, body: Origin, surroundings: Surroundings): Entry {
  return compiler.compileFunction({ ...body, text: `(${head}{\n${body.text}\n})` }, head.length + 1, surroundings);
}

/** Stack traces give the places in `body` itself, as if nothing stood before it. */
export function compileBody(parameters: readonly string[], body: Origin, surroundings: Surroundings): Entry {
  const { text, lineOffset = 0, columnOffset = 0 } = body;
  const padded = " ".repeat(Math.max(columnOffset, 0)) + (text.startsWith("#!") ? `//${text.slice(2)}` : text);
  return compileWithHead(
    `function (${parameters.join(", ")}) `,
    { path: body.path, text: padded, lineOffset: lineOffset - 1 },
    surroundings,
  );
}

export function compileCommonJs(body: Origin, referrer: object, isHidden = false): Callable {
  return compileBody(COMMONJS_PARAMETERS, body, { isHidden })({ referrer }) as Callable;
}
