// Runs a test with only loopback and its own processes, where it can write only to its own folder.
import { execFile } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { join } from "node:path";

const TIMEOUT = 20_000;
const NAMESPACES = ["--map-root-user", "--net", "--pid", "--mount-proc", "--kill-child"];
const SET_UP = `ip link set lo up; mount --bind . .; cd "$PWD"; for each in / /dev; do mount -o remount,bind,ro $each; done; ulimit -c 0; "$@"`;

function environmentIn(folder) {
  return {
    PATH: `${process.env.PATH}:/usr/sbin`,
    HOME: folder,
    TMPDIR: folder,
    NODE_TEST_DIR: folder,
    NODE_TEST_KNOWN_GLOBALS: "0",
    NODE_SKIP_FLAG_CHECK: "1",
    DO_NOT_TRACK: "1",
  };
}

/** Gives what the test printed if it failed or skipped itself, and otherwise undefined. */
export function runInSandbox(command, scratch) {
  const cwd = mkdtempSync(join(scratch, "t"));
  const options = { cwd, env: environmentIn(cwd), timeout: TIMEOUT, killSignal: "SIGKILL", maxBuffer: 1 << 26 };
  return new Promise((resolve) => {
    const words = [...NAMESPACES, "sh", "-ec", SET_UP, "sh", ...command];
    const child = execFile("unshare", words, options, (error, stdout, stderr) => {
      rmSync(cwd, { recursive: true, force: true });
      if (!error) return resolve(/^1\.\.0 # Skipped.*/m.exec(stdout)?.[0]);
      resolve(`${error.killed ? "Timed out" : `Exit ${error.code}`}\n${stderr}${stdout}`);
    });
    child.stdin.end();
  });
}
