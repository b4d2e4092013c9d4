// Tells the program of promises that were rejected with no handler, or ends it.
import { ErrorType } from "../../../layout/kinds.ts";
import { makeError } from "../../es/error/create.ts";
import { describe } from "../../es/error/describe.ts";
import { isObject } from "../../es/operations.ts";
import { promiseResult, PromiseState, promiseState, setPromiseState } from "../../es/promise/promise.ts";
import { takeHandledLate, takeRejections } from "../../es/promise/rejections.ts";
import { retitle } from "../errors.ts";
import { runCallback } from "../loop/ticks.ts";
import { handleUncaught } from "./exit.ts";
import { emitOnProcess } from "./process.ts";
import { emitWarning } from "./warnings.ts";

function asError(reason: unknown): unknown {
  if (isObject(reason) && $getOwn(reason, "stack") >= 0) return reason;
  const error = makeError(
    ErrorType.Plain,
    "This error originated either by throwing inside of an async function without a catch block, or by rejecting " +
      `a promise which was not handled with .catch(). The promise rejected with the reason "${describe(reason)}".`,
  ) as Indexable;
  retitle(error, "UnhandledPromiseRejection");
  error.code = "ERR_UNHANDLED_REJECTION";
  error.name = "UnhandledPromiseRejection";
  return error;
}

function reportUnhandled(promise: object): void {
  if (promiseState(promise) !== PromiseState.Unhandled) return;
  setPromiseState(promise, PromiseState.Reported);
  const reason = promiseResult(promise);
  if (!emitOnProcess("unhandledRejection", [reason, promise])) handleUncaught(asError(reason), "unhandledRejection");
}

function reportHandledLate(promise: object): void {
  if (!emitOnProcess("rejectionHandled", [promise]))
    emitWarning("Promise rejection was handled asynchronously", "PromiseRejectionHandledWarning");
}

export function reportRejections(): void {
  const late = takeHandledLate();
  for (let i = 0; i < late.length; i++) runCallback(reportHandledLate, undefined, [late[i]], undefined);
  const rejections = takeRejections();
  for (let i = 0; i < rejections.length; i++) {
    const { promise, context } = rejections[i];
    runCallback(reportUnhandled, undefined, [promise], context);
  }
}
