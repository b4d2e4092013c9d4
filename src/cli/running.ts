// The program that `ingot run` started. To the shell, the two should seem one process.
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { constants } from "node:os";
import { isatty } from "node:tty";
import { BuildError } from "../diagnostics/diagnostic.ts";
import { reasonOf } from "../driver/files.ts";

const FORWARDED = ["SIGINT", "SIGQUIT", "SIGTERM", "SIGHUP", "SIGUSR2"] as const;
const GRACE_MILLISECONDS = 2000;

type Ending = [status: number, signal: NodeJS.Signals | null];

export async function start(executable: string, args: readonly string[], env = process.env): Promise<ChildProcess> {
  const child = spawn(executable, args, { stdio: "inherit", env });
  await once(child, "spawn").catch((error) => {
    throw new BuildError("cannot-run", `Cannot run ${executable}: ${reasonOf(error)}`);
  });
  return child;
}

/** Passes signals on until the program ends. */
export async function runAndWait(executable: string, args: readonly string[], env = process.env): Promise<Ending> {
  const forward = (signal: NodeJS.Signals): void => {
    const terminalSentItToBoth = (signal === "SIGINT" || signal === "SIGQUIT") && [0, 1, 2].some(isatty);
    if (!terminalSentItToBoth) child.kill(signal);
  };
  // The program may be sent a signal as soon as it exists.
  for (const signal of FORWARDED) process.on(signal, forward);
  const child = await start(executable, args, env);
  const ending = (await once(child, "exit")) as Ending;
  for (const each of FORWARDED) process.off(each, forward);
  return ending;
}

/** Dies of the same signal, or else gives the status that a shell would. */
export function endAs([status, signal]: Ending): number {
  if (!signal) return status;
  // Node ignores some signals, and starts its debugger on this one.
  if (signal !== "SIGUSR1") process.kill(process.pid, signal);
  return 128 + constants.signals[signal];
}

export async function stop(child: ChildProcess | undefined): Promise<void> {
  if (!child || child.exitCode !== null || child.signalCode !== null) return;
  const timer = setTimeout(() => child.kill("SIGKILL"), GRACE_MILLISECONDS);
  child.kill();
  await once(child, "exit");
  clearTimeout(timer);
}
