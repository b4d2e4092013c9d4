// What a program gets when it first needs the compiler.
//
// This folder, with the compiler and what else it imports, is compiled once and linked beside the programs that need
// it. It has its own instance of any ordinary module, and no lazy globals.
import type { Environment, Surroundings } from "../../layout/dynamic.ts";
import { Attr } from "../../layout/kinds.ts";
import { evaluateNow } from "../es/module/evaluate.ts";
import { defineGlobal, defineOnFirstUse, lazyGlobals } from "../es/module/parts.ts";
import { ModuleRecord, recordsByPath } from "../es/module/record.ts";
import { isObject } from "../es/operations.ts";
import { callerPath } from "../node/module/caller.ts";
import { findOwn, index, linkOwn } from "./archive.ts";
import { compileBody, compileCommonJs, compileWithHead } from "./functions.ts";
// oxlint-disable-next-line import/default -- it is CommonJS
import lexer from "./lexer.cts";
import { compiler } from "./machine.ts";

const EVALUATED = "<anonymous>";
/** The globals with lazy properties that are in the core library, and so cost nothing to look at. */
const CORE_HOLDERS = ["process", "performance"];

/** `import()` in the text asks on behalf of the module that is calling. */
function withReferrer(text: string, environment: Environment): Environment {
  if (environment.referrer || !/import|eval/.test(text)) return environment;
  const referrer = recordsByPath[callerPath()] ?? recordsByPath[$programPath()];
  return { ...environment, referrer: referrer ?? new ModuleRecord(() => {}, "commonjs", $programPath(), []) };
}

function surroundingsOf({ scope, interrupt }: Environment): Surroundings {
  return { hasOwnGlobal: scope !== undefined, isInterruptible: interrupt !== undefined };
}

/** Without `surroundings`, which is JSON, it is an indirect `eval`. */
function evaluate(text: string, environment: Environment, surroundings?: string): unknown {
  const around = surroundings === undefined ? surroundingsOf(environment) : (JSON.parse(surroundings) as Surroundings);
  return compiler.compileEval({ path: EVALUATED, text }, around)(withReferrer(text, environment));
}

function createFunction(keyword: string, newTarget: unknown, args: unknown[], environment: Environment): object {
  const parts: string[] = [];
  for (let i = 0; i < args.length; i++) parts[i] = `${args[i]}`;
  const text = parts.pop() ?? "";
  const head = `${keyword} anonymous(${parts.join(",")}\n) `;
  const entry = compileWithHead(head, { path: EVALUATED, text }, surroundingsOf(environment));
  const made = entry(withReferrer(head + text, environment)) as object;
  const prototype = (newTarget as Indexable | undefined)?.prototype;
  if (isObject(prototype) && prototype !== $getPrototype(made)) $setPrototype(made, prototype);
  return made;
}

const propertiesOf = (holder: string): string[] =>
  Object.keys(index.globals).filter((name) => name.startsWith(`${holder}.`));

/** For a row of stdlib/web/globals.ts that the build has not linked. */
function compileGlobal(name: string): unknown {
  const row = index.globals[name];
  if (!row) return undefined;
  const { record, namespace } = linkOwn(row[0]);
  evaluateNow(record());
  const value = (namespace() as Indexable)[row[1]];
  for (const property of propertiesOf(name))
    defineOnFirstUse(value as object, property.slice(name.length + 1), () => compileGlobal(property), Attr.None);
  return value;
}

/** The names that Node's lexer finds in CommonJS, and the specifiers of the modules whose names it passes on. */
function detectExports(text: string): { exports: string[]; reexports: string[] } {
  try {
    return lexer.parse(text);
  } catch {
    // The parser will say what is wrong with it.
    return { exports: [], reexports: [] };
  }
}

// The text that is to come may name any global.
const wanted = [
  ...Object.keys(index.globals).filter((name) => !name.includes(".")),
  ...CORE_HOLDERS.flatMap(propertiesOf),
];
for (const name of wanted) if (!lazyGlobals[name]) defineGlobal(name, () => compileGlobal(name));

const dynamicCode = {
  compiler,
  evaluate,
  createFunction,
  compileBody,
  compileCommonJs,
  compileGlobal,
  detectExports,
  findOwn,
};

export type DynamicCode = typeof dynamicCode;
export default dynamicCode;
