// node:process.
import { processObject } from "../host/process/process.ts";
import * as credentials from "./process/credentials.ts";
import * as facts from "./process/facts.ts";
import * as methods from "./process/methods.ts";

export * from "./process/credentials.ts";
export * from "./process/facts.ts";
export * from "./process/methods.ts";

const process: Indexable = Object.assign(processObject, credentials, facts, methods);

export const { abort, arch, argv, argv0, chdir, cpuUsage, cwd, emitWarning, env, execArgv, execPath, exit } = process;
export const { exitCode, getegid, geteuid, getgid, getuid, hrtime, kill, memoryUsage, nextTick, pid } = process;
export const { platform, ppid, release, stderr, stdin, stdout, title, umask, uptime, version, versions } = process;

export const {
  dlopen,
  finalization,
  getActiveResourcesInfo,
  getBuiltinModule,
  mainModule,
  openStdin,
  reallyExit,
  report,
} = process;

export default process;
