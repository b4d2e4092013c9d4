// node:process.
import { processObject } from "../host/process/process.ts";

const process = processObject as Indexable;

export const { abort, arch, argv, argv0, chdir, cpuUsage, cwd, emitWarning, env, execArgv, execPath, exit } = process;
export const { exitCode, getegid, geteuid, getgid, getuid, hrtime, kill, memoryUsage, nextTick, pid } = process;
export const { platform, ppid, release, stderr, stdin, stdout, title, umask, uptime, version, versions } = process;

export default process;
