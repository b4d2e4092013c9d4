// Which tests are left out, by `only` and by their names.
import type { Test } from "./tree.ts";
import type { Selection } from "./wire.ts";

function isMarked(test: Test): boolean {
  return Boolean(test.declaration.options.only) || (test.kind === "suite" && test.children.some(isMarked));
}

/** A pattern may match a test's name alone, or with those of its ancestors before it. */
function isNamed({ name, fullName }: Test, patterns: Selection["names"]): boolean {
  const spellings = [name, fullName.replaceAll(" > ", " ")];
  return patterns.some((pattern) => spellings.some((spelling) => new RegExp(...pattern).test(spelling)));
}

function isWanted(test: Test, names: Selection["names"]): boolean {
  for (let outer = test; outer.parent; outer = outer.parent) if (isNamed(outer, names)) return true;
  return test.kind === "suite" && test.children.some((child) => isWanted(child, names));
}

export function isLeftOut(test: Test, { honoursOnly, names, skips }: Selection): boolean {
  if (isNamed(test, skips) || (names.length > 0 && !isWanted(test, names))) return true;
  const parent = test.parent!;
  // As under Node, one `only` among siblings leaves the others out.
  if (parent.kind === "suite" && parent.children[0] === test) parent.runsOnlyMarked ||= parent.children.some(isMarked);
  return honoursOnly && parent.runsOnlyMarked && !isMarked(test);
}
