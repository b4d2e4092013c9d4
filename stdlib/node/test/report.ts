// Prints results in the order of their declaration, each top-level test when it is over.
import { consoleObject } from "../../host/console/console.ts";
import { inspect } from "../../host/inspect/inspect.ts";
import { now } from "../../host/performance.ts";
import type { Test } from "./tree.ts";

const print = (consoleObject as { log(text: string): void }).log;

function indented(text: string, depth: int): string {
  return text.replace(/^(?=.)/gm, "  ".repeat(depth));
}

function titleOf({ name, milliseconds, failure, skip, todo, declaration }: Test): string {
  const symbol = skip ? "﹣" : !failure ? "✔" : todo ? "⚠" : "✖";
  const [reason, word] = skip
    ? [skip, "SKIP"]
    : todo
      ? [todo, "TODO"]
      : [declaration.options.expectFailure, "EXPECTED FAILURE"];
  const note = reason ? ` # ${typeof reason === "string" ? reason : word}` : "";
  return `${symbol} ${name} (${Number(milliseconds.toFixed(6))}ms)${note}`;
}

export class Report {
  private readonly counts = { tests: 0, suites: 0, pass: 0, fail: 0, cancelled: 0, skipped: 0, todo: 0 };
  private readonly failed: Test[] = [];
  private printed = 0;

  printFinished(root: Test): void {
    while (root.children[this.printed]?.isOver) this.printTest(root.children[this.printed++], 0);
  }

  printSummary(root: Test): void {
    for (const message of root.diagnostics) print(`ℹ ${message}`);
    for (const [name, count] of Object.entries(this.counts)) print(`ℹ ${name} ${count}`);
    print(`ℹ duration_ms ${Number(now().toFixed(6))}`);
    if (root.failure) this.failed.push(root);
    if (this.failed.length > 0) print("\n✖ failing tests:");
    for (const test of this.failed) print(`\n${titleOf(test)}\n${indented(inspect(test.failure!.error), 1)}`);
  }

  private printTest(test: Test, depth: int): void {
    if (test.isLeftOut) return;
    if (test.children.length > 0) print(indented(`▶ ${test.name}`, depth));
    for (const child of test.children) this.printTest(child, depth + 1);
    print(indented(titleOf(test), depth));
    for (const message of test.diagnostics) print(indented(`ℹ ${message}`, depth));
    if (test.failure && !test.failure.isInSubtests && !test.skip) this.failed.push(test);
    this.count(test);
  }

  private count({ kind, skip, todo, failure }: Test): void {
    const { counts } = this;
    if (kind === "suite") return void counts.suites++;
    counts.tests++;
    if (skip) counts.skipped++;
    else if (todo) counts.todo++;
    else if (failure?.isCancellation) counts.cancelled++;
    else if (failure) counts.fail++;
    else counts.pass++;
  }
}
