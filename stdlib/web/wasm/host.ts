// The functions that runtime/wasm/calls.c calls, in its order.
import { trapError, traps } from "./errors.ts";
import { exceptionFor } from "./exceptions.ts";
import { fromJavaScript, toJavaScript } from "./values.ts";

function catchException(thrown: unknown): Values {
  if (traps.has(thrown as object)) throw thrown;
  return exceptionFor(thrown);
}

function listResults(returned: Iterable<unknown>, count: int): unknown[] {
  const results = [...returned];
  if (results.length !== count) throw new TypeError("multi-return length mismatch");
  return results;
}

$setWasmHost([trapError, catchException, fromJavaScript, toJavaScript, listResults]);
