// The default export of node:child_process.
import { findLinked } from "../internal/entries.ts";
import { unimplemented } from "../internal/stand-ins.ts";
import { exec, execFile } from "./exec.ts";
import { ChildProcess, spawn } from "./spawn.ts";
import { execFileSync, execSync, spawnSync } from "./sync.ts";

const fork = findLinked<Indexable>("fork")?.fork ?? unimplemented("Reaching child_process.fork by a computed name");

export default { ChildProcess, exec, execFile, execFileSync, execSync, fork, spawn, spawnSync };
