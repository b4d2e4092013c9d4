// How functions call one another, and the stubs that join them to JavaScript.
//
// It is C's convention, with the context first and a vector as two words. The first result is in a register unless it is
// a vector; the others are in the result area.
import type { Label } from "../lir/image.ts";
import { Bank, bankOf, type Call, Format, type Memory, type Operand, type Procedure } from "../lir/lir.ts";
import { extract, zeros } from "./lanes.ts";
import { Helper, SLOT_BYTES } from "./layout.ts";
import { bankOfType, formatOf, Machine, type ModuleImage } from "./machine.ts";
import { type FunctionType, ValueType } from "./module.ts";
import { pinsr } from "./natives.ts";

export interface Callee {
  readonly code: Operand;
  readonly context: Operand;
}

const countInRegisters = (results: readonly ValueType[]): number =>
  results.length > 0 && results[0] !== ValueType.V128 ? 1 : 0;

export function resultBankOf({ results }: FunctionType): Bank {
  return countInRegisters(results) ? bankOfType(results[0]) : Bank.Word;
}

function slot(m: Machine, slots: Operand, index: number, type: ValueType): Memory {
  return m.memory(formatOf(type), slots, SLOT_BYTES * index);
}

export function loadSlots(m: Machine, slots: Operand, types: readonly ValueType[]): Operand[] {
  return types.map((type, index) => m.copy(slot(m, slots, index, type)));
}

export function storeSlots(m: Machine, slots: Operand, types: readonly ValueType[], values: readonly Operand[]): void {
  types.forEach((type, index) => m.move(slot(m, slots, index, type), values[index]));
}

/** The context's parameter must have been taken. */
export function receiveArguments(m: Machine, { params }: FunctionType): Operand[] {
  const withWord = (vector: Operand, lane: number): Operand => m.combine(pinsr(3, lane), vector, m.parameter());
  return params.map((type) =>
    type === ValueType.V128 ? withWord(withWord(zeros(m), 0), 1) : m.parameter(bankOfType(type)),
  );
}

export function returnResults(m: Machine, { results }: FunctionType, values: readonly Operand[]): void {
  const count = countInRegisters(results);
  if (results.length > count)
    storeSlots(m, m.copy(m.helper(Helper.ResultArea)), results.slice(count), values.slice(count));
  m.return(count ? values[0] : 0);
}

export function prepareCall(m: Machine, { code, context }: Callee, values: readonly Operand[]): Call {
  const args = values.flatMap((value) =>
    bankOf(value) === Bank.Vector ? [0, 1].map((lane) => extract(m, 3, value, lane)) : value,
  );
  return { target: code, args: [context, ...args], sites: undefined };
}

export function callFunction(m: Machine, callee: Callee, type: FunctionType, values: readonly Operand[]): Operand[] {
  const first = m.call(prepareCall(m, callee, values), resultBankOf(type) === Bank.Word ? Format.I64 : Format.F64);
  const count = countInRegisters(type.results);
  const rest =
    type.results.length > count ? loadSlots(m, m.copy(m.helper(Helper.ResultArea)), type.results.slice(count)) : [];
  return count ? [first, ...rest] : rest;
}

/** Takes code, its context and slots. The results take the place of the arguments. */
export function buildEntry(shared: ModuleImage, label: Label, type: FunctionType): Procedure {
  const m = new Machine(shared, label);
  const [code, context, slots] = [m.parameter(), m.parameter(), m.parameter()];
  storeSlots(m, slots, type.results, callFunction(m, { code, context }, type, loadSlots(m, slots, type.params)));
  m.return(0);
  return m.procedure;
}

/** The code of a function that JavaScript provides. */
export function buildExit(shared: ModuleImage, label: Label, type: FunctionType): Procedure {
  const m = new Machine(shared, label, resultBankOf(type));
  const context = m.parameter();
  const values = receiveArguments(m, type);
  const slots = m.scratchSlots(Math.max(type.params.length, type.results.length));
  storeSlots(m, slots, type.params, values);
  m.callHelper(Helper.CallHost, context, slots);
  returnResults(m, type, loadSlots(m, slots, type.results));
  return m.procedure;
}
