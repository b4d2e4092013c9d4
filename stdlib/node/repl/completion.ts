// What the REPL offers for a tab: commands, Node's modules, globals and properties. It runs none of the program's code.
import { Kind } from "../../../layout/kinds.ts";
import type { Completion } from "../readline/editor.ts";
import { isProxy } from "../util/types.ts";
import { publicModules } from "./context.ts";
import type { REPLServer } from "./server.ts";

const KEYWORDS =
  "async await break case catch const continue debugger default delete do else export false finally for function if " +
  "import in instanceof let new null return switch this throw true try typeof var void while with yield";
const NAME = /^[\p{ID_Start}$_][\p{ID_Continue}$]*$/u;
const STEP = /\??\.([\w$]+)|\[(?:(\d+)|"([^"\\]*)"|'([^'\\]*)')\]/g;
/** A variable, steps from it that are spelt out, and the start of one more. It may not follow a call or the like. */
const PATH = new RegExp(`(?<![\\w$.)\\]"'\`])([A-Za-z_$][\\w$]*)((?:${STEP.source})*?)\\??\\.(?<stem>[\\w$]*)$`);

/** One group for the object, and one for each of its prototypes. */
function namesOf(value: unknown): string[][] {
  const groups: string[][] = [];
  for (let holder = Object(value); holder !== null && !isProxy(holder); holder = Object.getPrototypeOf(holder)) {
    const isLong = ArrayBuffer.isView(holder) || $kindOf(holder) === Kind.StringObject;
    const names = isLong && !$hasNamedProperties(holder) ? [] : Object.getOwnPropertyNames(holder);
    groups.push(names.filter((name) => NAME.test(name) && !/^__(?:define|lookup)/.test(name)));
  }
  return groups;
}

function plainProperty(value: unknown, key: string): unknown {
  for (let holder = Object(value); holder !== null && !isProxy(holder); holder = Object.getPrototypeOf(holder)) {
    const descriptor = Object.getOwnPropertyDescriptor(holder, key);
    if (descriptor) return descriptor.value;
  }
  return undefined;
}

/** Groups that come earlier are shown later, with an empty string between them. */
function offer(groups: string[][], stem: string): Completion {
  const seen = new Set<string>();
  const isNew = (name: string): boolean =>
    name.toLowerCase().startsWith(stem.toLowerCase()) && !seen.has(name) && !!seen.add(name);
  const shown = groups.map((group) => group.filter(isNew).toSorted()).filter((group) => group.length > 0);
  return [shown.toReversed().flatMap((group, index) => (index > 0 ? ["", ...group] : group)), stem];
}

export function complete(repl: REPLServer, line: string, use: (found: Completion) => void): void {
  const command = /^\s*\.(\w*)$/.exec(line)?.[1];
  if (command !== undefined) return use(offer([Object.keys(repl.commands)], command));
  const specifier = /\b(?:require|import)\s*\(\s*["'`]([\w@./:-]*)$/.exec(line)?.[1];
  if (specifier !== undefined)
    return use(offer([publicModules, publicModules.map((name) => `node:${name}`)], specifier));
  const path = PATH.exec(line);
  if (!path) {
    const word = /(?<![\w$.])[\w$]*$/.exec(line)?.[0];
    return use(
      word === undefined ? [[], line] : offer([...namesOf(repl.context), word ? KEYWORDS.split(" ") : []], word),
    );
  }
  const [whole, variable, steps] = path;
  repl.eval(`try { ${variable} } catch {}`, repl.context, "REPL0", (_error, start) => {
    const keys = Array.from(steps.matchAll(STEP), (step) => step.slice(1).find((key) => key !== undefined)!);
    const value = keys.reduce(plainProperty, start);
    const prefix = whole.slice(0, whole.length - path.groups!.stem.length);
    const groups = value === undefined || value === null ? [] : namesOf(value);
    use(
      offer(
        groups.map((group) => group.map((name) => prefix + name)),
        whole,
      ),
    );
  });
}
