// Gives a program that starts workers, forks itself or loads add-ons what those need: their files, and parts of the
// library. All become requests of one module, which runs first. stdlib/node/internal/entries.ts looks them up.
import { join } from "node:path";
import { AddonSearch } from "../modules/addons.ts";
import { RUNS_TEST_FILES } from "../modules/dynamic-uses.ts";
import { isInternal, type Loader, type Module, runtimePath } from "../modules/graph.ts";
import { findScripts } from "../modules/scripts.ts";
import { isInstalled } from "../modules/tsconfig.ts";
import { STDLIB } from "./installation.ts";

const KEY_MAKERS = [
  "createPrivateKey",
  "createPublicKey",
  "createSecretKey",
  "generateKey",
  "generateKeyPair",
  "generateKeyPairSync",
  "generateKeySync",
  "subtle",
  "X509Certificate",
];

interface Usage {
  /** Whether a file of the library whose path starts so, under stdlib/node, is loaded. */
  loads(prefix: string): boolean;
  spells(word: string): boolean;
  /** Whether the program or one of its packages has a match. */
  mentions(pattern: RegExp): boolean;
  /** Whether the program's own code, outside its packages, has a match. */
  writes(pattern: RegExp): boolean;
}

interface Part {
  readonly file: string;
  readonly startsScripts?: boolean;
  isWanted(usage: Usage): boolean;
}

const forks = ({ loads, spells }: Usage): boolean =>
  loads("child_process/fork.") || (loads("child_process/module.") && spells("fork"));

const startsWorkers = ({ loads, spells }: Usage): boolean =>
  loads("worker_threads/worker.") || (loads("worker_threads/module.") && spells("Worker"));

const sendsAway = (usage: Usage): boolean => startsWorkers(usage) || usage.spells("BroadcastChannel");

/** It does more with WebAssembly than to test for it. */
const compilesWasm = ({ spells, mentions }: Usage): boolean =>
  spells("WebAssembly") &&
  mentions(
    /\bWebAssembly\s*(?:\??\.\s*(?:compile|instantiate|validate|Module)|\[)|(?<![=!])[=:]\s*(?:\w+\.)?WebAssembly\b(?!\s*\.)/,
  );

const PARTS: Record<string, Part> = {
  fork: { file: "child_process/fork.ts", startsScripts: true, isWanted: forks },
  ipc: {
    file: "child_process/ipc.ts",
    isWanted: (usage) =>
      forks(usage) || (usage.loads("child_process/") && usage.spells("ipc")) || usage.writes(/\bprocess\.send\b/),
  },
  cluster: {
    file: "cluster/role.ts",
    isWanted: ({ loads, spells }) => loads("cluster.") && ["fork", "setupPrimary", "setupMaster"].some(spells),
  },
  addon: { file: "addon/load.ts", isWanted: ({ spells, mentions }) => spells("dlopen") && mentions(/\bdlopen\(/) },
  "wasm-compiler": { file: "../web/wasm/compiler.ts", isWanted: compilesWasm },
  "test-run": { file: "test/run.ts", isWanted: ({ mentions }) => mentions(RUNS_TEST_FILES) },
  worker: { file: "worker_threads/worker.ts", startsScripts: true, isWanted: startsWorkers },
  join: { file: "worker_threads/join.ts", isWanted: startsWorkers },
  "portable-blobs": {
    file: "worker_threads/portable-blobs.ts",
    isWanted: (usage) => sendsAway(usage) && ["Blob", "File", "blob", "openAsBlob"].some(usage.spells),
  },
  "portable-keys": {
    file: "worker_threads/portable-keys.ts",
    isWanted: (usage) => sendsAway(usage) && KEY_MAKERS.some(usage.spells),
  },
  "portable-modules": {
    file: "worker_threads/portable-modules.ts",
    isWanted: (usage) => sendsAway(usage) && compilesWasm(usage),
  },
  "portable-addresses": {
    file: "worker_threads/portable-addresses.ts",
    isWanted: (usage) => sendsAway(usage) && usage.spells("SocketAddress"),
  },
};

function usageOf(modules: readonly Module[]): Usage {
  const users = modules.filter((module) => !isInternal(module));
  return {
    loads: (prefix) => modules.some(({ ownPath }) => ownPath?.startsWith(`stdlib/node/${prefix}`)),
    spells: (word) => users.some(({ words }) => words?.spelt.has(word)),
    mentions: (pattern) => users.some(({ source }) => pattern.test(source.text)),
    writes: (pattern) => users.some(({ source }) => !isInstalled(source.path) && pattern.test(source.text)),
  };
}

function offer(holder: Module, specifier: string, target: Module): void {
  holder.requests.push({ kind: "require", specifier, path: runtimePath(target), target });
}

function offerScripts(loader: Loader, holder: Module, user: Module): void {
  const { scripts, unseen } = findScripts(user);
  user.dynamicUses = [...(user.dynamicUses ?? []), ...unseen.map((span) => ({ need: "loads" as const, span }))];
  for (const { name, path, text } of scripts) {
    if (holder.requests.some(({ specifier }) => specifier === name)) continue;
    if (text !== undefined) {
      offer(holder, name, loader.loadText({ path, text }));
      continue;
    }
    // A worker of a pool is sent the path, and may load it either way.
    const asker: Module = { ...user, requests: [] };
    const target = loader.request(asker, { kind: "require", specifier: path, loads: true })?.target;
    if (!target) continue;
    loader.request(asker, { kind: "import", specifier: target.source.path, loads: true });
    holder.requests.push(...asker.requests);
    if (name !== path) offer(holder, name, target);
  }
}

/** Gives the module that must run ahead of the entry, if the program needs one. */
export function loadEntries(loader: Loader): Module | undefined {
  const linked = new Set<Part>();
  const searched = new Set<Module>();
  const addons = new AddonSearch(loader);
  let holder: Module | undefined;
  const requireHolder = (): Module =>
    (holder ??= Object.assign(loader.load(join(STDLIB, "node/internal/start.ts")), { holdsEntries: true }));
  // What is loaded here may show further uses.
  for (let count = 0; count < loader.modules.length;) {
    const { modules } = loader;
    const usage = usageOf(modules);
    count = modules.length;
    for (const [name, part] of Object.entries(PARTS)) {
      if (linked.has(part) || !part.isWanted(usage)) continue;
      linked.add(part);
      offer(requireHolder(), `part:${name}`, loader.load(join(STDLIB, "node", part.file)));
    }
    for (const path of modules.flatMap((module) => (isInternal(module) ? [] : addons.search(module))))
      offer(requireHolder(), path, loader.load(path));
    if (![...linked].some(({ startsScripts }) => startsScripts)) continue;
    for (const module of modules) {
      if (!searched.has(module) && !isInternal(module)) offerScripts(loader, holder!, module);
      searched.add(module);
    }
  }
  return holder;
}
