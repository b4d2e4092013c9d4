// The program that `ingot run` started. To the shell, the two should seem one process.
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { constants } from "node:os";
import { isatty } from "node:tty";
import { BuildError } from "../diagnostics/diagnostic.ts";
import { reasonOf } from "../driver/files.ts";

const FORWARDED = ["SIGINT", "SIGQUIT", "SIGTERM", "SIGHUP", "SIGUSR2"] as const;
const GRACE_MILLISECONDS = 2000;

export class RunningProgram {
  private constructor(private readonly child: ChildProcess) {}

  static async start(executable: string, args: readonly string[]): Promise<RunningProgram> {
    const child = spawn(executable, args, { stdio: "inherit" });
    await once(child, "spawn").catch((error) => {
      throw new BuildError("cannot-run", `Cannot run ${executable}: ${reasonOf(error)}`);
    });
    return new RunningProgram(child);
  }

  /** Passes signals on until the program ends, and gives the status that a shell would. */
  async finish(): Promise<number> {
    const forward = (signal: NodeJS.Signals): void => {
      const terminalSentItToBoth = (signal === "SIGINT" || signal === "SIGQUIT") && [0, 1, 2].some(isatty);
      if (!terminalSentItToBoth) this.child.kill(signal);
    };
    for (const signal of FORWARDED) process.on(signal, forward);
    const [status, signal] = (await once(this.child, "exit")) as [number, NodeJS.Signals | null];
    for (const each of FORWARDED) process.off(each, forward);
    if (!signal) return status;
    // Node ignores some signals, and starts its debugger on this one.
    if (signal !== "SIGUSR1") process.kill(process.pid, signal);
    return 128 + constants.signals[signal];
  }

  async stop(): Promise<void> {
    if (this.child.exitCode !== null || this.child.signalCode !== null) return;
    const timer = setTimeout(() => this.child.kill("SIGKILL"), GRACE_MILLISECONDS);
    this.child.kill();
    await once(this.child, "exit");
    clearTimeout(timer);
  }
}
