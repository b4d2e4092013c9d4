// Tidies a procedure for a target: threads jumps, and drops the blocks that nothing reaches and the results that
// nothing reads. So the definition of an op need not care what becomes of its parts.
import {
  type BasicBlock,
  type Instruction,
  Memory,
  NOWHERE,
  Opcode,
  type Operand,
  type Procedure,
  Variable,
} from "./lir.ts";

/** An endless loop of jumps is followed no further than this. */
const MAX_JUMPS = 8;

function destinationOf(block: BasicBlock): BasicBlock {
  for (let jumps = 0; jumps < MAX_JUMPS && block.instructions[0].opcode === Opcode.Jump; jumps++) {
    block.successors[0].startsLoop ||= block.startsLoop;
    block = block.successors[0];
  }
  return block;
}

function keepReachable(procedure: Procedure): void {
  const { blocks, landing } = procedure;
  const pending = landing ? [blocks[0], landing] : [blocks[0]];
  for (const block of pending) block.index = 0;
  while (pending.length > 0) {
    const { successors } = pending.pop()!;
    for (let at = 0; at < successors.length; at++) {
      const next = (successors[at] = destinationOf(successors[at]));
      if (next.index === NOWHERE) pending.push(next);
      next.index = 0;
    }
  }
  procedure.blocks = blocks.filter(({ index }) => index !== NOWHERE);
  procedure.blocks.forEach((block, index) => (block.index = index));
}

function countUse(operand: Operand | undefined, change: number): void {
  if (operand instanceof Variable) operand.uses += change;
  if (!(operand instanceof Memory)) return;
  if (operand.base) operand.base.uses += change;
  if (operand.index) operand.index.uses += change;
}

function countUses({ result, left, right, call, exit, choices }: Instruction, change: number): void {
  countUse(left, change);
  countUse(right, change);
  if (result instanceof Memory) countUse(result, change);
  if (exit) for (const value of exit.values) value.uses += change;
  if (choices) for (const choice of choices) choice.uses += change;
  if (!call) return;
  countUse(call.target, change);
  for (const arg of call.args) countUse(arg, change);
}

/** Going backwards, a result is seen to be dead after those that read it. */
function dropUnreadResults(block: BasicBlock): void {
  const { instructions } = block;
  let firstKept = instructions.length;
  for (let at = instructions.length - 1; at >= 0; at--) {
    const instruction = instructions[at];
    const { result } = instruction;
    const isUnread = result instanceof Variable && result.uses === 0;
    if (isUnread) instruction.result = undefined;
    if (isUnread && instruction.opcode < Opcode.Call) countUses(instruction, -1);
    else instructions[--firstKept] = instruction;
  }
  if (firstKept > 0) block.instructions = instructions.slice(firstKept);
}

export function tidy(procedure: Procedure): void {
  keepReachable(procedure);
  const { blocks } = procedure;
  for (const { instructions } of blocks) for (const instruction of instructions) countUses(instruction, 1);
  for (let at = blocks.length - 1; at >= 0; at--) dropUnreadResults(blocks[at]);
}
