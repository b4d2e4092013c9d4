// The default export of node:child_process.
import { exec, execFile } from "./exec.ts";
import { ChildProcess, spawn } from "./spawn.ts";
import { execFileSync, execSync, spawnSync } from "./sync.ts";

export default { ChildProcess, exec, execFile, execFileSync, execSync, spawn, spawnSync };
