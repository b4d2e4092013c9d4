// A matching program as a C function that searches Latin-1 text. It does what runtime/text/regexp/search.h does
// with the same program, and backtracks through the same stack.
import { RegExpGuard, RegExpHeader, RegExpOp } from "../../../layout/regexp.ts";
import { leadingRun, prefixSets } from "./prefix.ts";
import {
  guardAllows,
  type Instruction,
  type Latin1Set,
  type MatchingProgram,
  setOfGuard,
  setOfList,
  unitsOf,
} from "./program.ts";

/** How many characters are tested ahead of a start. */
const MAX_PREFIX = 4;
const MAX_UNROLLED = 8;
const SETS_PER_TABLE = 8;

const onlyIndexOf = (set: Latin1Set, wanted: boolean): number =>
  set.indexOf(wanted) === set.lastIndexOf(wanted) ? set.indexOf(wanted) : -1;
const requirement = (condition: string): string => `if (!(${condition})) goto fail;`;

export class SearchWriter {
  /** The sets that are more than one range. Each is a bit in a table. */
  private readonly tabled: Latin1Set[] = [];
  /** What backtracking does for a frame, by the frame's `at`. */
  private readonly returns: string[] = [];
  private hasFrames = false;

  constructor(
    private readonly program: MatchingProgram,
    private readonly instructions: ReadonlyMap<number, Instruction>,
  ) {}

  function(name: string): string {
    const { code } = this.program;
    const body = Array.from(this.instructions, ([at, instruction]) => `w${at}: ${this.statements(at, instruction)}`);
    const start = code[RegExpHeader.Anchored]
      ? ["if (from > last_start) return false;", "goto attempt;", "next_start: return false;"]
      : ["next_start: if (from > last_start) return false;", this.findStart()];
    const lines = [
      ...this.tables(),
      "Frame *top = backtracking.frames;",
      `int64_t position, limit, last_start = length - ${code[RegExpHeader.MinLength]};`,
      `for (int i = 2; i < ${2 * code[RegExpHeader.CaptureCount]}; i++) registers[i] = -1;`,
      ...start,
      "attempt: registers[0] = position = from++;",
      ...body,
      `fail: ${this.hasFrames ? this.backtracking() : ""} goto next_start;`,
    ];
    const signature = `static bool ${name}(const uint8_t *chars, int64_t length, int64_t from, int32_t *registers)`;
    return `${signature} {\n  ${lines.join("\n  ")}\n}`;
  }

  private tables(): string[] {
    return Array.from({ length: Math.ceil(this.tabled.length / SETS_PER_TABLE) }, (_, index) =>
      table(`sets${index}`, this.tabled.slice(index * SETS_PER_TABLE, (index + 1) * SETS_PER_TABLE)),
    );
  }

  private backtracking(): string {
    const cases = this.returns.map((statements, index) => `case ${index}: ${statements}`);
    return `while (top != backtracking.frames) {
    if ((--top)->kind == FRAME_RESTORE) { registers[top->at] = top->position; continue; }
    position = top->position; limit = top->limit;
    switch (top->at) { ${cases.join(" ")} default: __builtin_unreachable(); }
  }`;
  }

  /** Moves `from` to where a match could start, or returns. */
  private findStart(): string {
    const { code } = this.program;
    const search = (unit: number, offset: number, end: string): string =>
      `const uint8_t *found = __builtin_memchr(chars + from + ${offset}, ${unit}, ${end} - from - ${offset}); if (!found) return false;`;
    const run = leadingRun(this.program, this.instructions);
    if (run) {
      const back = `while (found > chars + from && ${this.isIn(run.members, "found[-1]")}) found--;`;
      return `{ ${search(run.end, run.min, "length")} ${back} from = found - chars; }`;
    }
    const prefix = prefixSets(this.program, this.instructions, Math.min(MAX_PREFIX, code[RegExpHeader.MinLength]));
    if (prefix.length === 0)
      return `while (!${this.allows(code.slice(RegExpHeader.FirstGuard), "from")}) if (++from > last_start) return false;`;
    const only = onlyIndexOf(prefix[0], true);
    if (only >= 0) return `{ ${search(only, 0, "last_start + 1")} from = found - chars; }`;
    // Bit i of `seen` says that the last i + 1 characters could be the first of a match.
    return `{ ${table("prefix", prefix)}
    for (unsigned seen = 0; !(seen & ${1 << (prefix.length - 1)}); seen = (2 * seen + 1) & prefix[chars[from++]])
      if (from >= last_start + ${prefix.length}) return false;
    from -= ${prefix.length}; }`;
  }

  private isIn(set: Latin1Set, unit: string): string {
    const [first, last, missing] = [set.indexOf(true), set.lastIndexOf(true), onlyIndexOf(set, false)];
    if (first < 0) return "false";
    if (missing >= 0) return `(${unit} != ${missing})`;
    if (set.slice(first, last).every(Boolean)) return `((unsigned)(${unit} - ${first}) <= ${last - first})`;
    let index = this.tabled.findIndex((known) => known.every((member, at) => member === set[at]));
    if (index < 0) index = this.tabled.push(set) - 1;
    return `(sets${Math.floor(index / SETS_PER_TABLE)}[${unit}] & ${1 << (index % SETS_PER_TABLE)})`;
  }

  private set(index: number): Latin1Set {
    return setOfList(this.program.sets[index]);
  }

  private isAhead(index: number): string {
    return `(position < length && ${this.isIn(this.set(index), "chars[position]")})`;
  }

  private allows(guard: readonly number[], at = "position"): string {
    return `(${at} < length ? ${this.isIn(setOfGuard(guard), `chars[${at}]`)} : ${guardAllows(guard, RegExpGuard.End)})`;
  }

  /** Backtracking to the frame restores `position` and `limit`, and runs `onReturn`. */
  private push(onReturn: string, limit = "0"): string {
    this.hasFrames = true;
    return `PUSH(FRAME_RESUME, ${this.returns.push(onReturn) - 1}, position, ${limit});`;
  }

  private setUndoably(register: number | string, value: string): string {
    this.hasFrames = true;
    return `SET_UNDOABLY(${register}, ${value});`;
  }

  /** Takes from `min` to `max` characters. Leaves `limit` just past the first `min`. */
  private takeRun(set: Latin1Set, min: number, max: number): string {
    if (min === max && min <= MAX_UNROLLED) {
      const tests = Array.from({ length: min }, (_, index) => this.isIn(set, `chars[position + ${index}]`));
      return `${requirement([`position + ${min} <= length`, ...tests].join(" && "))} limit = position += ${min};`;
    }
    const missing = onlyIndexOf(set, false);
    const scan = set.every(Boolean)
      ? "position = end;"
      : missing >= 0
        ? `const uint8_t *found = __builtin_memchr(chars + position, ${missing}, end - position); position = found ? found - chars : end;`
        : `while (position < end && ${this.isIn(set, "chars[position]")}) position++;`;
    const end = `position + ${max} < length ? position + ${max} : length`;
    return `{ int64_t end = ${end}; limit = position + ${min}; ${scan} } ${requirement("position >= limit")}`;
  }

  private run(at: number, op: RegExpOp, [index, min, max, leads, ...guard]: readonly number[]): string {
    const set = this.set(index);
    const skipStarts = leads ? "from = position + 1;" : "";
    if (op === RegExpOp.RunPossessive) return `${this.takeRun(set, min, max)} ${skipStarts}`;
    const push = this.push(`goto again${at};`, "limit");
    if (op === RegExpOp.Run) {
      return `${this.takeRun(set, min, max)} ${skipStarts}
    while (!${this.allows(guard)}) { ${requirement("position > limit")} again${at}: position--; }
    if (position > limit) ${push}`;
    }
    return `${this.takeRun(set, min, min)} limit = ${max - min};
    while (!${this.allows(guard)}) {
      again${at}: if (!(limit-- > 0 && ${this.isAhead(index)})) { ${skipStarts} goto fail; }
      position++;
    }
    ${push}`;
  }

  private fork([target, ...guards]: readonly number[]): string {
    const [own, other] = [guards.slice(0, RegExpGuard.Words), guards.slice(RegExpGuard.Words)];
    const choose = `if (!${this.allows(own)}) { ${requirement(this.allows(other))} goto w${target}; }`;
    const mayBothMatch = own.some((word, index) => word & other[index]);
    return mayBothMatch ? `${choose} if (${this.allows(other)}) ${this.push(`goto w${target};`)}` : choose;
  }

  private statements(at: number, instruction: Instruction): string {
    const { op, operands } = instruction;
    const [first, second, third] = operands;
    const register = `registers[${first}]`;
    switch (op) {
      case RegExpOp.Match:
        return "registers[1] = position; return true;";
      case RegExpOp.Unit:
      case RegExpOp.Text: {
        const tests = unitsOf(instruction).map((unit, index) => `chars[position + ${index}] == ${unit}`);
        return `${requirement([`position + ${tests.length} <= length`, ...tests].join(" && "))} position += ${tests.length};`;
      }
      case RegExpOp.Set:
        return `${requirement(this.isAhead(first))} position++;`;
      case RegExpOp.SetBackward:
        return `${requirement(`position > 0 && ${this.isIn(this.set(first), "chars[position - 1]")}`)} position--;`;
      case RegExpOp.Peek:
        return requirement(`${this.isAhead(first)} == ${second}`);
      case RegExpOp.Run:
      case RegExpOp.RunPossessive:
      case RegExpOp.RunLazy:
        return this.run(at, op, operands);
      case RegExpOp.Fork:
        return this.fork(operands);
      case RegExpOp.Jump:
        return `goto w${first};`;
      case RegExpOp.Mark:
        return `${register} = position;`;
      case RegExpOp.Save:
        return this.setUndoably(first, "position");
      case RegExpOp.Clear:
        return `for (int i = ${first}; i < ${second}; i++) if (registers[i] != -1) ${this.setUndoably("i", "-1")}`;
      case RegExpOp.Count:
        return `if (${register} + 1 < ${second}) goto w${operands[3]}; if (${register} + 1 >= ${third}) goto w${operands[4]};`;
      case RegExpOp.Increment:
        return this.setUndoably(first, `${register} + 1`);
      case RegExpOp.RequireProgress:
        return requirement(`position != ${register}${second >= 0 ? ` || registers[${second}] < ${third}` : ""}`);
      case RegExpOp.TextStart:
        return requirement("position == 0");
      case RegExpOp.TextEnd:
        return requirement("position == length");
      case RegExpOp.LineStart:
        return requirement("position == 0 || is_line_terminator(chars[position - 1])");
      case RegExpOp.LineEnd:
        return requirement("position == length || is_line_terminator(chars[position])");
      case RegExpOp.WordBoundary: {
        const before = `(position > 0 && ${this.isIn(this.set(first), "chars[position - 1]")})`;
        return requirement(`(${before} != ${this.isAhead(first)}) == ${second}`);
      }
      case RegExpOp.LookStart:
        return `${register} = top - backtracking.frames; registers[${first + 1}] = position;`;
      case RegExpOp.LookAccept:
        return `top = drop_choices(top, ${register}); position = registers[${first + 1}];`;
      case RegExpOp.LookReject:
        return `top = undo_frames(top, ${register}, registers); goto fail;`;
      case RegExpOp.BackReference:
        throw new Error("a back reference is left to the matcher");
    }
  }
}

/** Set i is bit i of each entry. */
function table(name: string, sets: readonly Latin1Set[]): string {
  const entries = sets[0].map((_, unit) => sets.reduce((bits, set, index) => bits | (Number(set[unit]) << index), 0));
  return `static const uint8_t ${name}[256] = {${entries}};`;
}
