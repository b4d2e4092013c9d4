// The events that report errors, the environment, and the checks of arguments.
process.on("uncaughtException", (error: any, origin) => console.log(origin, error.code ?? error.message));
process.on("rejectionHandled", () => console.log("handled late"));
process.removeAllListeners("warning").on("warning", (warning: any) => console.log(warning.name, warning.code));

const env: any = process.env;
env.INGOT_TEST = 5;
console.log([env.INGOT_TEST], "INGOT_TEST" in env, { ...env }.INGOT_TEST, delete env.INGOT_TEST, env.INGOT_TEST);
process.chdir("/");
console.log(process.cwd(), String(process), global === globalThis, process.hrtime(process.hrtime())[0]);
for (const misuse of [
  () => process.chdir("/no/such/folder"),
  () => setTimeout("code" as any),
  () => process.nextTick({} as any),
  () => (process.exitCode = 1.5),
  () => process.kill(process.pid, "SIGNOPE"),
]) {
  try {
    misuse();
  } catch (error: any) {
    console.log(error.code, error.message);
  }
}

function fail(message: string): never {
  throw new Error(message);
}
const steps = [
  () => fail("in an immediate"),
  () => process.nextTick(fail, "in a tick"),
  () => queueMicrotask(() => fail("in a microtask")),
  () => Promise.reject(new Error("rejected")),
  () => Promise.reject(42),
  () => {
    process.once("unhandledRejection", (reason, promise) => {
      console.log("unhandled", reason);
      setImmediate(() => promise.catch(() => {}));
    });
    Promise.reject("late");
  },
  () => {},
  () => process.emitWarning("careful", { type: "CustomWarning", code: "W1" }),
];
process.on("beforeExit", () => steps.length > 0 && setImmediate(steps.shift()!));
