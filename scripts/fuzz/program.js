// A fuzzed program is a list of statements, each a line or a block, so that the reducer can take it apart.
//
// In its text, «…» is a type annotation, which Node's copy leaves out, and § stands for the program's number.
// The compiler pools what it learns by property name, so programs in one executable must not share names.

export function block(head, body, tail = "}") {
  return { head: `${head} {`.trim(), body, tail };
}

function linesOf(statement) {
  if (typeof statement === "string") return [statement];
  return [statement.head, ...statement.body.flatMap(linesOf).map((line) => `  ${line}`), statement.tail];
}

const textOf = (statements) => `${statements.flatMap(linesOf).join("\n")}\n`;

export const toTypeScript = (program, number) => textOf(program).replaceAll("§", `_${number}`).replace(/[«»]/g, "");
export const toJavaScript = (program, suffix = "") => textOf(program).replace(/«.*?»/g, "").replaceAll("§", suffix);

/** Takes the program's number out of the names that it printed. */
export const withoutNumber = (output) => output.replace(/_\d+/g, "");

/** Returns a test of whether the statements use a name. */
export function namesIn(statements) {
  const names = new Set(textOf(statements).match(/\w+§?/g));
  return (name) => names.has(name);
}

/**
 * `see` prints a value exactly. `hide` passes one where the compiler's analysis cannot follow it.
 * `drain` runs a generator, and throws into it after some steps.
 */
export const PRELUDE = [
  block("function show(value, depth)", [
    'if (Object.is(value, -0)) return "-0";',
    'if (typeof value === "string") return `"${value.slice(0, 200)}"${value.length}`;',
    'if (typeof value !== "object" || value === null) return typeof value === "function" ? "function" : String(value);',
    'if (depth > 2) return "object";',
    "return `{${Object.keys(value).map((key) => `${key}:${show(value[key], depth + 1)}`).join()}}`;",
  ]),
  block("function see(value)", ["try { console.log(show(value, 0)); } catch (error) { console.log(error.name); }"]),
  block("function hide(value)", ["return Reflect.get(Object.fromEntries([[0, value]]), 0);"]),
  block("function drain(generator, steps)", [
    "for (let step = { done: false }; !step.done; see(step.value))",
    "  step = steps-- === 0 ? generator.throw(new Error()) : generator.next(steps);",
  ]),
];
