// The default export of node:child_process.
import { unimplemented } from "../internal/errors.ts";
import { ChildProcess, exec, execFile, spawn } from "./spawn.ts";
import { execFileSync, execSync, spawnSync } from "./sync.ts";

export const fork = unimplemented("child_process.fork");

export default { ChildProcess, exec, execFile, execFileSync, execSync, fork, spawn, spawnSync };
