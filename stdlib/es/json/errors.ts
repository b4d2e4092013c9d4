// JSON's error messages, as V8 words them.
import { syntaxError, typeError } from "../error/create.ts";
import { constructorName } from "../error/describe.ts";

/** How many characters are quoted on each side of an unexpected one. */
const CONTEXT = 10;

function placeOf(text: string, position: int): string {
  let line: int = 1;
  let lineStart: int = 0;
  for (let i: int = 0; i < position; i++) {
    if (text[i] !== "\n" && (text[i] !== "\r" || (i + 1 < position && text[i + 1] === "\n"))) continue;
    line++;
    lineStart = i + 1;
  }
  return `at position ${position} (line ${line} column ${position - lineStart + 1})`;
}

function excerpt(text: string, position: int): string {
  if (text.length <= 2 * CONTEXT) return `"${text}"`;
  if (position < CONTEXT) return `"${$substring(text, 0, position + CONTEXT)}"...`;
  if (position >= text.length - CONTEXT) return `..."${$substring(text, position - CONTEXT, text.length)}"`;
  return `..."${$substring(text, position - CONTEXT, position + CONTEXT)}"...`;
}

function describeUnexpected(text: string, position: int): string {
  if (position >= text.length) return "Unexpected end of JSON input";
  const token = text[position];
  if (token === '"') return `Unexpected string in JSON ${placeOf(text, position)}`;
  if (token === "-" || (token >= "0" && token <= "9")) return `Unexpected number in JSON ${placeOf(text, position)}`;
  const isStringifiedValue =
    text === "undefined" || text === "NaN" || text === "Infinity" || text === "[object Object]";
  if (isStringifiedValue) return `"${text}" is not valid JSON`;
  return `Unexpected token '${token}', ${excerpt(text, position)} is not valid JSON`;
}

export function throwJsonSyntaxError(text: string, position: int, problem: string | undefined): never {
  throw syntaxError(
    problem === undefined ? describeUnexpected(text, position) : `${problem} ${placeOf(text, position)}`,
  );
}

function describeKey(key: unknown): string {
  if (typeof key === "number") return `index ${key}`;
  return key === "" ? "<anonymous>" : `property '${key}'`;
}

function describeContainer(container: unknown): string {
  return `object with constructor '${constructorName(container as object)}'`;
}

/** `path` has each container of the cycle and its key, innermost first. Its first and last container are one. */
export function throwCircularJson(path: unknown[]): never {
  const start = path.length - 2;
  let message = `Converting circular structure to JSON\n    --> starting at ${describeContainer(path[start])}`;
  for (let i: int = start - 2; i > 0; i -= 2) {
    if (i >= start - 4 || i === 2)
      message += `\n    |     ${describeKey(path[i + 1])} -> ${describeContainer(path[i])}`;
    else if (i === 4) message += "\n    |     ...";
  }
  throw typeError(`${message}\n    --- ${describeKey(path[1])} closes the circle`);
}
