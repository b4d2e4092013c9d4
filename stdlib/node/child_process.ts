// node:child_process. This is only a table, so that a program gets no more than the files whose names it imports.
export { default } from "./child_process/module.ts";
export { exec, execFile } from "./child_process/exec.ts";
export { fork } from "./child_process/fork.ts";
export { ChildProcess, spawn } from "./child_process/spawn.ts";
export { execFileSync, execSync, spawnSync } from "./child_process/sync.ts";
