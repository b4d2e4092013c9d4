import { Kind } from "../../layout/kinds.ts";
import { describe } from "../es/error/create.ts";
import { runJobs } from "../es/promise/jobs.ts";

/** Runs the program to its end, and returns its exit status. */
export function runProgram(evaluateModules: () => void): int {
  try {
    evaluateModules();
    runJobs();
    return 0;
  } catch (error) {
    $writeText(2, `${$kindOf(error) === Kind.Error ? (error as Indexable).stack : `Uncaught ${describe(error)}`}\n`);
    return 1;
  }
}
