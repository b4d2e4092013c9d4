// Tests that start agents. An agent is a worker, and its text must be compiled in, so such tests are put into one
// program in which each agent is a function. What a test substitutes into the text becomes that function's arguments.
import { readFileSync } from "node:fs";
import { parseSync, Visitor } from "oxc-parser";

const START = "$262.agent.start";
/** The harness looks for this function on the global object, where a script would have declared it. */
const PUBLISH_DONE = 'if (typeof $DONE === "function") globalThis.$DONE = $DONE;';

export const startsAgents = ({ code }) => code.includes(START);

/** Gives the text with its agents replaced by their numbers, and adds their functions to `agents`. */
function liftAgents(text, agents) {
  const templates = [];
  const visitor = new Visitor({
    CallExpression({ callee, arguments: [template] }) {
      if (text.slice(callee.start, callee.end) === START) templates.push(template);
    },
  });
  visitor.visit(parseSync("test.js", text, { sourceType: "script" }).program);
  return templates.reduceRight((lifted, { start, end, quasis, expressions }) => {
    const body = quasis.map(({ value }, index) => (index > 0 ? `$values[${index - 1}]` : "") + value.cooked).join("");
    const values = expressions.map((expression) => text.slice(expression.start, expression.end));
    const number = agents.push(`function ($values) {${body}\n}`) - 1;
    return `${lifted.slice(0, start)}${number}, [${values.join(", ")}]${lifted.slice(end)}`;
  }, text);
}

/** The text of a CommonJS program that runs the variant whose index it is given. */
export function programWithAgents(variants) {
  const agents = [];
  const runs = variants.map(({ mode, scripts }) => {
    const body = liftAgents(scripts.map(({ text }) => text).join("\n"), agents);
    return `() => function () {${mode === "strict" ? '"use strict";' : ""}${PUBLISH_DONE}\n${body}\n}.call(globalThis)`;
  });
  const hosts = ["host.js", "agent-host.js"].map((name) => readFileSync(new URL(name, import.meta.url), "utf8"));
  return `${hosts.join("\n")}\nrunWithAgents([${runs.join(",\n")}], [${agents.join(",\n")}]);\n`;
}
