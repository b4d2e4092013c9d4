// The C functions that make up one function of the program.
import type { Func } from "../ir/ir.ts";
import { Liveness } from "../ir/liveness.ts";
import { hasHandlers, isCoroutine, planFrame } from "../prepare/frame.ts";
import { BodyWriter, REGISTER_ARGUMENTS } from "./body.ts";
import { bodySymbol, writeFunctionData } from "./data.ts";
import { FrameEntryWriter, ResumableWriter } from "./resumable.ts";
import { type CUnit, ENTRY_PARAMETERS } from "./unit.ts";

function define(unit: CUnit, func: Func, signature: string, preamble: string, writer: BodyWriter): void {
  writer.writeBlocks();
  unit.add(`${func.source ? "PROGRAM_CODE " : ""}${signature} {\n${preamble}${writer.toString()}}`);
}

export function writeFunction(unit: CUnit, func: Func): void {
  const readsMore = func.blocks[0].insts.some(
    ({ op, aux }) => op === "Rest" || (op === "Param" && aux.index! >= REGISTER_ARGUMENTS),
  );
  const entry = `Value ${bodySymbol(func)}(${ENTRY_PARAMETERS})`;
  const preamble = `${readsMore ? "  const Value *more = rt_arguments;\n" : ""}  CHECK_STACK();\n`;
  if (isCoroutine(func) || hasHandlers(func)) {
    const frame = planFrame(func, new Liveness(func), []);
    define(
      unit,
      func,
      `static Value resume_${func.name}(Value *frame, int entry)`,
      "  CHECK_STACK();\n",
      new ResumableWriter(unit, func, frame),
    );
    unit.add(
      `const ResumableCode resumable_${func.name} = {resume_${func.name}, ${frame.size}, ${frame.hasHandlers}};`,
    );
    define(unit, func, entry, preamble, new FrameEntryWriter(unit, func, frame));
  } else {
    define(unit, func, entry, preamble, new BodyWriter(unit, func));
  }
  writeFunctionData(unit, func);
}
