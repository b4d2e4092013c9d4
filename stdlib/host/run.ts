// The life of a program: its modules, the event loop, and the exit.
import { Kind } from "../../layout/kinds.ts";
import { PromiseState, promiseState } from "../es/promise/promise.ts";
import { isLoopAlive, runLoop } from "./loop/loop.ts";
import { runCheckpoint, runJobsFirst } from "./loop/ticks.ts";
import { announceIdle, exitCode, finish, handleUncaught, setExitCode } from "./process/exit.ts";
import { takeExecOptions } from "./process/values.ts";

const UNSETTLED_AWAIT_STATUS = 13;

function evaluate(evaluateModules: () => unknown): object | undefined {
  try {
    const evaluation = evaluateModules();
    if (!evaluation) return undefined;
    const promise = $kindOf(evaluation) === Kind.Promise ? (evaluation as object) : undefined;
    if (promise)
      $performThen(promise, undefined, (error: unknown) => handleUncaught(error, "unhandledRejection"), undefined);
    runJobsFirst();
    return promise;
  } catch (error) {
    handleUncaught(error, "uncaughtException");
    return undefined;
  }
}

/**
 * Runs the program to its end, and returns its exit status. `evaluateModules` gives undefined for a CommonJS
 * entry; for an ES module it gives true, or a promise if the evaluation has to wait.
 */
export function runProgram(evaluateModules: () => unknown): int {
  takeExecOptions();
  const evaluation = evaluate(evaluateModules);
  runCheckpoint();
  do {
    runLoop();
    announceIdle();
  } while (isLoopAlive());
  if (evaluation && promiseState(evaluation) === PromiseState.Pending && exitCode === undefined) {
    $writeText(2, "Warning: Detected unsettled top-level await\n");
    setExitCode(UNSETTLED_AWAIT_STATUS);
  }
  return finish();
}
