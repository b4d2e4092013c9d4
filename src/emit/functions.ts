// The C functions that make up one function of the program.
import { locate, displayPath } from "../diagnostics/format.ts";
import { type Func, prologueOf, REGISTER_ARGUMENTS } from "../ir/ir.ts";
import type { FastGraph } from "../opt/fast-graph.ts";
import { gainsFromWideVectors } from "../opt/vectors.ts";
import type { FunctionPlan, ProgramPlan } from "../prepare/plan.ts";
import { BodyWriter, NO_FRAME_MARK } from "./body.ts";
import { cUtf8, lineDirective } from "./c-text.ts";
import { bodySymbol, writeFunctionData } from "./data.ts";
import { fastPrototype, FastWriter } from "./fast.ts";
import { FramedWriter } from "./framed.ts";
import { FrameEntryWriter, loopSymbol, ResumableWriter } from "./resumable.ts";
import { type CUnit, ENTRY_PARAMETERS } from "./unit.ts";

const CHECK_STACK = "  CHECK_STACK();\n";
const ARGUMENT_TESTS: Record<string, string | undefined> = { int: "is_int", double: "is_number", bool: "is_boolean" };

function define(unit: CUnit, signature: string, preamble: string, writer: BodyWriter): void {
  writer.writeBlocks();
  const { source, info } = writer.func;
  if (unit.instruments.debug && source) unit.add(lineDirective(source, info.start));
  unit.add(`${signature} {\n${preamble}${writer.toString()}}`);
}

/** Checks the arguments against the fast version's signature, and calls it; or else runs the generic version. */
class FastEntryWriter extends FrameEntryWriter {
  protected override writeStart(): void {
    const { func, unit } = this;
    const { parameters, result } = this.plan.signature!;
    const reads = prologueOf(func);
    const tests = reads.flatMap((read, index) =>
      read.op === "Param" && ARGUMENT_TESTS[parameters[index]]
        ? `${ARGUMENT_TESTS[parameters[index]]}(${this.use(read)})`
        : [],
    );
    const call = `fast_${func.name}(${reads.map((read, index) => this.use(read, parameters[index])).join(", ")})`;
    const boxed = result === "value" ? "result" : `is_odd_${result}(result) ? rt_odd_result : box_${result}(result)`;
    const run = `{ __auto_type result = ${call}; return ${boxed}; }`;
    if (!this.plan.frame) return void this.lines.push(run);
    this.lines.push(
      `if (likely(${tests.join(" && ") || "true"})) { if (!is_backing_off(${unit.backoff(func.name)})) ${run} }`,
    );
    if (unit.instruments.stats && func.source) {
      const [path, { line }] = [cUtf8(displayPath(func.source.path)), locate(func.source, func.info.start)];
      this.lines.push(`else rt_count_exit(${unit.exitCounter('"an argument is of another type"', path, line)});`);
    }
    super.writeStart();
  }
}

export function writeResumable(unit: CUnit, func: Func, plan: FunctionPlan): void {
  const { frame, resumableName } = plan;
  const section = func.source ? "PROGRAM_CODE " : "";
  define(
    unit,
    `${section}static Value resume_${resumableName}(Value *frame, int entry)`,
    // An overflow here would go to a handler that is not yet set, or to the one being entered.
    frame!.hasHandlers ? "" : CHECK_STACK,
    new ResumableWriter(unit, func, plan),
  );
  unit.add(
    `const ResumableCode resumable_${resumableName} = {resume_${resumableName}, ${frame!.size}, ${frame!.hasHandlers}};`,
  );
}

function writeFastCode(unit: CUnit, program: ProgramPlan, graph: FastGraph): void {
  const { func, loop } = graph;
  const { signature } = program.of(func);
  const attributes = `${func.source ? "PROGRAM_CODE " : ""}__attribute__((noinline))`;
  const name = loop ? loopSymbol(graph) : `fast_${func.name}`;
  const prototype = loop ? `int ${name}(Value *frame)` : fastPrototype(func.name, signature!);
  let preamble = "";
  if (gainsFromWideVectors(graph)) {
    define(
      unit,
      `${attributes} WIDE_VECTORS static ${prototype.replace(name, `wide_${name}`)}`,
      preamble,
      new FastWriter(unit, program, graph),
    );
    const args = loop ? "frame" : signature!.parameters.map((_, index) => `p${index}`).join(", ");
    preamble = `  if (HAS_WIDE_VECTORS()) { __auto_type result = wide_${name}(${args}); ${func.source ? NO_FRAME_MARK : ""} return result; }\n`;
  }
  define(unit, `${attributes} ${prototype}`, preamble, new FastWriter(unit, program, graph));
}

/** Returns the plan by which the function's entry starts this version in place of the generic one. */
function writeFramed(unit: CUnit, program: ProgramPlan, graph: FastGraph): FunctionPlan {
  const plan = program.of(graph.func);
  const name = `fast_${graph.func.name}`;
  const writer = new FramedWriter(unit, program, graph);
  const size = writer.suspensions.frameSize;
  define(unit, `${graph.func.source ? "PROGRAM_CODE " : ""}static Value ${name}(Value *frame, int entry)`, "", writer);
  unit.add(`const ResumableCode resumable_${name} = {${name}, ${size}, ${plan.frame!.hasHandlers}};`);
  return { ...plan, resumableName: name, frame: { ...plan.frame!, size } };
}

/**
 * `unitFor` is asked only for the units that the function has code in. With `assembles`, its generic version is left
 * out unless it is warm, and so is its data.
 */
export function writeFunction(
  unitFor: (speed: CUnit["speed"], graph?: FastGraph) => CUnit,
  func: Func,
  program: ProgramPlan,
  assembles: boolean,
): void {
  const plan = program.of(func);
  if (assembles && !plan.frame && !plan.fast) return;
  const readsMore = prologueOf(func).some(
    ({ op, aux }) => op === "Rest" || (op === "Param" && aux.index! >= REGISTER_ARGUMENTS),
  );
  const entry = `Value ${bodySymbol(func)}(${ENTRY_PARAMETERS})`;
  const more = readsMore ? "  const Value *more = rt_arguments;\n" : "";
  // An entry that only passes control on is outside the program's section, so it shows no frame of its own.
  const section = func.source ? "PROGRAM_CODE " : "";

  if (plan.frame && (plan.isWarm || !assembles)) writeResumable(unitFor(plan.isWarm ? "fast" : "compact"), func, plan);
  for (const graph of plan.loops) writeFastCode(unitFor("fast", graph), program, graph);
  const unit = unitFor(plan.fast || plan.framed ? "fast" : "compact", plan.fast ?? plan.framed);
  if (plan.fast) {
    writeFastCode(unit, program, plan.fast);
    define(unit, entry, more, new FastEntryWriter(unit, func, plan));
  } else if (plan.frame) {
    const started = plan.framed ? writeFramed(unit, program, plan.framed) : plan;
    define(unit, entry, more + CHECK_STACK, new FrameEntryWriter(unit, func, started));
  } else {
    define(unit, section + entry, more + CHECK_STACK, new BodyWriter(unit, func));
  }
  if (!assembles) writeFunctionData(unitFor("compact"), func);
}
