// The compiler as an executable carries it: the same lowering and code generator, behind a parser in JavaScript.
// It makes generic code only. scripts/bundle.js makes dist/dynamic.js of it, which needs none of Node's modules.
import type { Compiler, Entry, Machine, Origin, Surroundings } from "../../layout/dynamic.ts";
import { Generator } from "./generator.ts";
import { ModuleGraph } from "./graph.ts";
import { asRunTimeError, parseEval, parseFunction, parseModule, parseScript } from "./parse.ts";

/** Programs often evaluate the same text again. So many characters of it are remembered. */
const REMEMBERED_LENGTH = 64 << 10;

class RecentEntries {
  private readonly entries = new Map<string, Entry>();
  private length = 0;

  get(origin: Origin, details: string, compile: () => Entry): Entry {
    const { text, path, lineOffset, columnOffset } = origin;
    // Each evaluation of a tagged template has strings of its own.
    if (text.length > REMEMBERED_LENGTH || text.includes("`")) return compile();
    const key = `${path}:${lineOffset}:${columnOffset}\0${details}\0${text}`;
    let entry = this.entries.get(key);
    if (entry) return entry;
    entry = compile();
    if ((this.length += key.length) > REMEMBERED_LENGTH) {
      this.entries.clear();
      this.length = key.length;
    }
    this.entries.set(key, entry);
    return entry;
  }
}

function translatingErrors<Result>(work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw asRunTimeError(error);
  }
}

export function createCompiler<Record>(machine: Machine<Record>): Compiler<Record> {
  const generator = new Generator(machine);
  const graph = new ModuleGraph(machine, generator);
  const recent = new RecentEntries();
  const compile = (kind: string, origin: Origin, surroundings: Surroundings, generate: () => Entry): Entry =>
    recent.get(origin, kind + JSON.stringify(surroundings), () => translatingErrors(generate));
  return {
    compileScript: (origin, surroundings) =>
      compile("script", origin, surroundings, () =>
        generator.script(origin, parseScript(origin), "script", surroundings),
      ),
    compileEval: (origin, surroundings) =>
      compile("eval", origin, surroundings, () =>
        generator.script(origin, parseEval(origin, surroundings), "eval", surroundings),
      ),
    compileFunction: (origin, bodyStart, surroundings) =>
      compile(`function${bodyStart}`, origin, surroundings, () => {
        const [program, name] = parseFunction(origin, bodyStart);
        return generator.script(origin, program, "eval", surroundings, name);
      }),
    checkScript: (origin) => void parseScript(origin),
    parsesAsModule(text) {
      try {
        return Boolean(parseModule({ path: "", text }));
      } catch {
        return false;
      }
    },
    link: (module) => translatingErrors(() => graph.link(module)),
  };
}
