// Reads of properties and elements, with a hit in the site's cache inline.
import { Kind } from "../../../layout/kinds.ts";
import { Mark, Offset, Word } from "../../../layout/machine.ts";
import type { Inst } from "../../ir/ir.ts";
import type { Op } from "../../ir/ops.ts";
import type { OpWriter } from "./arithmetic.ts";
import { Arithmetic, Condition, Label, Memory, Reg } from "./assembler.ts";
import { compareKind, kindAt } from "./conditions.ts";
import { computeByCall, withCallOtherwise } from "./runtime-calls.ts";
import type { Writer } from "./writer.ts";

const within = ({ symbol, offset }: Memory, field: Offset): Memory => Memory.ofSymbol(symbol, offset + field);

/** `common` finds the object, a cell, in `Rdi`. `missed` names the function that takes over where it fails. */
function read(w: Writer, inst: Inst, site: Memory, missed: string, common: (otherwise: Label) => void): void {
  const { asm, unit } = w;
  w.withRareCase(
    (otherwise) => {
      w.load(Reg.Rdi, inst.args[0]);
      w.requireCell(Reg.Rdi, inst.args[0], otherwise);
      common(otherwise);
    },
    () => {
      asm.moveAddress(Reg.Rsi, unit.key(inst.aux.key!));
      asm.moveAddress(Reg.Rdx, site.symbol, site.offset);
      w.call(missed, inst);
    },
  );
}

/** The site holds only a place, which the shape's table of keys confirms. See runtime/object/shape.h. */
function readField(w: Writer, inst: Inst, missed: string): void {
  const { asm, unit } = w;
  const site = unit.newFieldSite();
  read(w, inst, site, missed, (otherwise) => {
    asm.move(Reg.Rax, Memory.at(Reg.Rdi), 32);
    asm.move(Reg.Rax, Memory.at(Reg.Rax, Offset.ShapeFieldKeys), 32);
    asm.zeroExtend(Reg.Rcx, site, 8);
    asm.compareWithAddress(Memory.inTable(unit.symbol("rt_field_keys"), Reg.Rax, Reg.Rcx), unit.key(inst.aux.key!), 32);
    asm.jumpIf(Condition.NotEqual, otherwise);
    asm.move(Reg.Rax, Memory.indexed(Reg.Rdi, Reg.Rcx, 1, Offset.FirstWord));
  });
}

/** The test covers the entry's index too, which is not 0 where the property is missing. */
function readConstant({ asm }: Writer, site: Memory, otherwise: Label): void {
  asm.compare(within(site, Offset.CacheAccess), Mark.ConstantAccess, 32);
  asm.jumpIf(Condition.NotEqual, otherwise);
  asm.move(Reg.Rax, within(site, Offset.CacheValue));
}

function readMethod(w: Writer, inst: Inst): void {
  const { asm } = w;
  const site = w.unit.newSite();
  read(w, inst, site, "rt_get", (otherwise) => {
    asm.move(Reg.Rax, Memory.at(Reg.Rdi), 32);
    asm.compute(Arithmetic.Compare, Reg.Rax, within(site, Offset.CacheShape), 32);
    asm.jumpIf(Condition.NotEqual, otherwise);
    readConstant(w, site, otherwise);
  });
}

function readLength(w: Writer, inst: Inst): void {
  const { asm } = w;
  read(w, inst, w.unit.newSite(), "rt_get", (otherwise) => {
    const found = new Label();
    const ofString = w.later(() => {
      asm.compare(kindAt(Reg.Rdi), Kind.String, 8);
      asm.jumpIf(Condition.NotEqual, otherwise);
      asm.move(Reg.Rax, Memory.at(Reg.Rdi, Offset.StringLength), 32);
    }, found);
    compareKind(w, Reg.Rdi, Kind.ArrayInt, Kind.ArraySparse);
    asm.jumpIf(Condition.Above, ofString);
    asm.move(Reg.Rax, Memory.at(Reg.Rdi, Offset.ArrayLength), 32);
    asm.test(Reg.Rax, Reg.Rax, 32);
    asm.jumpIf(Condition.Negative, otherwise);
    asm.bind(found);
    w.boxInt32();
  });
}

const getProperty: OpWriter = (w, inst) => {
  const user = w.slots.lastUserOf(inst);
  if (user?.op === "Call" && user.args[0] === inst) readMethod(w, inst);
  else if (inst.aux.key === "length") readLength(w, inst);
  else readField(w, inst, "rt_get_field");
};

/** The global object keeps its shape, so that needs no test. */
const getGlobal: OpWriter = (w, inst) => {
  const { asm, unit } = w;
  const site = unit.newSite();
  w.withRareCase(
    (otherwise) => readConstant(w, site, otherwise),
    () => {
      asm.moveAddress(Reg.Rdi, unit.key(inst.aux.key!));
      asm.moveAddress(Reg.Rsi, site.symbol, site.offset);
      w.call("rt_get_global", inst);
    },
  );
};

/** Leaves the array in `Rdi` and the index in `Rsi`, and gives flags in which `Below` says that it is in bounds. */
function compareWithLength(w: Writer, array: Inst, index: Inst, otherwise: Label): void {
  const { asm } = w;
  w.load(Reg.Rdi, array);
  w.load(Reg.Rsi, index);
  w.requireCell(Reg.Rdi, array, otherwise);
  w.requireInt32(Reg.Rsi, index, otherwise);
  asm.compare(kindAt(Reg.Rdi), Kind.ArrayAny, 8);
  asm.jumpIf(Condition.NotEqual, otherwise);
  asm.signExtend(Reg.Rsi, Reg.Rsi);
  asm.move(Reg.Rcx, Memory.at(Reg.Rdi, Offset.ArrayLength), 32);
  asm.compute(Arithmetic.Compare, Reg.Rsi, Reg.Rcx);
}

function readElement(w: Writer, array: Inst, index: Inst, otherwise: Label): void {
  const { asm } = w;
  compareWithLength(w, array, index, otherwise);
  asm.jumpIf(Condition.AboveOrEqual, otherwise);
  asm.move(Reg.Rcx, Memory.at(Reg.Rdi, Offset.ArrayElements));
  asm.move(Reg.Rcx, Memory.indexed(Reg.Rcx, Reg.Rsi, 3));
  asm.compare(Reg.Rcx, Word.Hole);
  asm.jumpIf(Condition.Equal, otherwise);
  asm.move(Reg.Rax, Reg.Rcx);
}

/** Writes `common` for the iterations whose second operand is `word`. See runtime/control/iterate.h. */
function iterationWhere(word: Word, common: (w: Writer, args: Inst[], otherwise: Label) => void): OpWriter {
  return (w, inst) =>
    withCallOtherwise(w, inst, (otherwise) => {
      w.asm.compare(w.inRegister(inst.args[1], Reg.Rsi), word);
      w.asm.jumpIf(Condition.NotEqual, otherwise);
      common(w, inst.args, otherwise);
    });
}

export const PROPERTY_OPS: Partial<Record<Op, OpWriter>> = {
  GetProperty: getProperty,
  GetGlobalProperty: getGlobal,
  GetPrivate: (w, inst) => (inst.aux.key ? readField(w, inst, "rt_get_private_field") : computeByCall(w, inst)),
  GetElement: (w, inst) =>
    withCallOtherwise(w, inst, (otherwise) => readElement(w, inst.args[0], inst.args[1], otherwise)),
  IterationSource: iterationWhere(Word.True, (w, [iterable]) => w.load(Reg.Rax, iterable)),
  IterationMethod: iterationWhere(Word.True, ({ asm }) => asm.moveNumber(Reg.Rax, Word.Hole)),
  IterationStep: iterationWhere(Word.Hole, (w, [source, , position], otherwise) => {
    compareWithLength(w, source, position, otherwise);
    w.asm.move(Reg.Rax, Reg.Rdi);
    w.asm.skipIf(Condition.Below, () => w.asm.moveNumber(Reg.Rax, Word.Hole));
  }),
  IterationValue: iterationWhere(Word.Hole, (w, [source, , at], otherwise) => readElement(w, source, at, otherwise)),
  IterationClose: iterationWhere(Word.Hole, () => {}),
};
