// What the optimizer's tests share: a program's fast graphs, and the counters of a run.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { transformSync } from "esbuild";
import { Build, loopContracts } from "../dist/index.js";
import { execute, project, ROOT } from "./support.js";

export const BENCHMARKS = join(ROOT, "bench/programs");

/** Runs the stages up to IR, and gives a function that looks up a fast version by its function's name. */
export async function fastVersions(entry, options = {}) {
  const { context, graphs } = (await Build.start({ entry, verify: true, ...options })).optimized;
  return (name) => {
    const own = graphs.filter(({ func }) => func.info.displayName === name && func.source.path === entry);
    const graph = own.find(({ loop }) => !loop);
    assert.ok(graph, `${name} has no fast version`);
    const { info, source } = graph.func;
    const lineOf = (offset) => source.text.slice(0, offset).split("\n").length;
    const contracts = loopContracts(graph);
    return {
      signature: context.signatures.get(graph.func),
      ops: graph.allInsts().map(({ op }) => op),
      sharesBlock: (...ops) =>
        graph.blocks.some(({ insts }) => ops.every((op) => insts.some((inst) => inst.op === op))),
      loopCount: contracts.length,
      reEntryCount: own.length - 1,
      hasLine: (line) => line >= lineOf(info.start) && line <= lineOf(info.end),
      /** The ops in its loops, or only those that have this cost. */
      inLoops: (cost) =>
        contracts
          .flatMap(({ loop, costs }) => (cost ? costs[cost] : [...loop.blocks].flatMap(({ insts }) => insts)))
          .map(({ op }) => op),
    };
  };
}

/** The function has a loop, and its loops have no call, allocation, box or barrier but those that are `allowed`. */
export function assertContract(fast, allowed = {}) {
  assert.ok(fast.loopCount > 0, "there is no loop");
  for (const cost of ["call", "allocation", "box", "barrier"])
    assert.deepEqual({ [cost]: fast.inLoops(cost) }, { [cost]: allowed[cost] ?? [] });
}

/** The last line that a build with `--stats` writes to stderr. */
export function statsOf({ stderr }) {
  return JSON.parse(stderr.trim().split("\n").at(-1));
}

/** Runs a program under the Node that runs the tests, which may be too old to strip types. */
export function outputOfNode(entry, args) {
  const { code } = transformSync(readFileSync(entry, "utf8"), { loader: "ts" });
  const result = execute(process.execPath, [join(project({ "main.mjs": code }), "main.mjs"), ...args]);
  assert.equal(result.status, 0, result.stderr);
  return result.stdout;
}
