// The difference between two lists of lines, by Myers's algorithm.

interface Step {
  /** "+" is only in the actual value, and "-" only in the expected one. */
  readonly mark: "+" | "-" | " ";
  readonly line: string;
  readonly previous: Step | undefined;
}

/** The best way found so far to some diagonal. */
interface Path {
  readonly taken: int;
  readonly last: Step | undefined;
}

const CONTEXT_LINES = 5;

/** An item's comma depends on whether another follows, which is no difference in the item. */
function isSameItem(left: string, right: string): boolean {
  return left === right || `${left},` === right || left === `${right},`;
}

function shortestEdit(actual: string[], expected: string[], isSame: typeof isSameItem): Step | undefined {
  const paths = new Map<int, Path>();
  for (let edits = 0; ; edits++) {
    for (let diagonal = -edits; diagonal <= edits; diagonal += 2) {
      const [below, above] = [paths.get(diagonal - 1), paths.get(diagonal + 1)];
      let [taken, last]: [int, Step | undefined] = [0, undefined];
      if (above && (!below || below.taken < above.taken)) {
        taken = above.taken;
        last = { mark: "-", line: expected[taken - diagonal - 1], previous: above.last };
      } else if (below) {
        taken = below.taken + 1;
        last = { mark: "+", line: actual[below.taken], previous: below.last };
      }
      for (; taken < actual.length && taken - diagonal < expected.length; taken++) {
        const [left, right] = [actual[taken], expected[taken - diagonal]];
        if (!isSame(left, right)) break;
        last = { mark: " ", line: left.endsWith(",") ? left : right, previous: last };
      }
      if (taken >= actual.length && taken - diagonal >= expected.length) return last;
      paths.set(diagonal, { taken, last });
    }
  }
}

export function editSteps(actual: string[], expected: string[], isSame: typeof isSameItem): Step[] {
  const steps: Step[] = [];
  for (let step = shortestEdit(actual, expected, isSame); step; step = step.previous) steps.push(step);
  return steps.reverse();
}

/** Long runs of equal lines are cut short. */
export function diffLines(actual: string[], expected: string[]): { text: string; hasSkipped: boolean } {
  const lines: string[] = [];
  let run: string[] = [];
  let hasSkipped = false;
  for (const { mark, line } of editSteps(actual, expected, isSameItem)) {
    if (mark === " ") {
      run.push(`  ${line}`);
      continue;
    }
    const isLong = run.length > CONTEXT_LINES + 2;
    lines.push(...(isLong ? [...run.slice(0, CONTEXT_LINES), "...", run.at(-1)!] : run), `${mark} ${line}`);
    hasSkipped ||= isLong;
    run = [];
  }
  return { text: [...lines, ...run.slice(0, CONTEXT_LINES)].join("\n"), hasSkipped };
}
