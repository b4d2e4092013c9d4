// Where paths meet. A local is only a name for the operand that was last assigned to it, so a join needs a new variable
// for each that differs between its paths: a phi. Each stretch of a local's life then gets a register of its own.
//
// The moves into a phi are made at the end, and only if something reads it.
import { type BasicBlock, bankOf, Format, Instruction, Memory, Opcode, type Operand, Variable } from "../lir/lir.ts";
import type { Machine } from "./machine.ts";

/** What a path has when it arrives. Neither list changes afterwards. */
export interface State {
  readonly locals: readonly Operand[];
  readonly values: readonly Operand[];
}

interface Edge extends State {
  /** It ends with the jump, and has no other successor. */
  readonly from: BasicBlock;
}

export class Join {
  readonly edges: Edge[] = [];
  /** Those that something reads. */
  readonly livePhis: Phi[] = [];

  constructor(readonly block: BasicBlock) {}
}

interface Phi {
  readonly variable: Variable;
  readonly join: Join;
  readonly part: keyof State;
  readonly index: number;
}

const move = (to: Variable, from: Operand): Instruction =>
  new Instruction(Opcode.Move, Format.I64, to, from, undefined, undefined);

export class Joins {
  /** Those that nothing is known to read. */
  private readonly unread = new Map<Variable, Phi>();

  constructor(private readonly m: Machine) {}

  jump(join: Join, { locals, values }: State): void {
    this.m.terminate(Opcode.Jump, [join.block]);
    join.edges.push({ from: this.m.block, locals, values });
  }

  private newPhi(join: Join, part: keyof State, index: number): Variable {
    const variable = this.m.variable(bankOf(join.edges[0][part][index]));
    this.unread.set(variable, { variable, join, part, index });
    return variable;
  }

  /** Goes on at a join that has all of its edges. */
  arrive(join: Join): State {
    const [first, ...others] = join.edges;
    const merge = (part: keyof State): readonly Operand[] => {
      const own = first[part];
      let merged: Operand[] | undefined;
      for (const other of others) {
        const list = other[part];
        if (list === own) continue;
        merged ??= own.slice();
        for (let index = 0; index < own.length; index++)
          if (list[index] !== own[index] && merged[index] === own[index])
            merged[index] = this.newPhi(join, part, index);
      }
      return merged ?? own;
    };
    this.m.bind(join.block);
    return { locals: merge("locals"), values: merge("values") };
  }

  /** Goes on at the head of a loop, which has only its first edge so far. */
  arriveInLoop(join: Join, assigned: Iterable<number>): State {
    const [first] = join.edges;
    const locals = first.locals.slice();
    for (const index of assigned) locals[index] = this.newPhi(join, "locals", index);
    this.m.bind(join.block);
    return { locals, values: first.values.map((_, index) => this.newPhi(join, "values", index)) };
  }

  private findLive(): Set<Join> {
    const live: Phi[] = [];
    const note = (operand: Operand | undefined): void => {
      if (operand instanceof Memory) {
        note(operand.base);
        note(operand.index);
      }
      const phi = operand instanceof Variable ? this.unread.get(operand) : undefined;
      if (!phi) return;
      this.unread.delete(phi.variable);
      live.push(phi);
    };
    for (const { instructions } of this.m.procedure.blocks) {
      for (const { result, left, right, call, choices } of instructions) {
        note(result);
        note(left);
        note(right);
        call?.args.forEach(note);
        choices?.forEach(note);
      }
    }
    // The list grows meanwhile.
    for (const phi of live) {
      phi.join.livePhis.push(phi);
      for (const edge of phi.join.edges) note(edge[phi.part][phi.index]);
    }
    return new Set(live.map(({ join }) => join));
  }

  /** A loop's phis may be assigned from one another, and those go through copies. */
  finish(): void {
    if (this.unread.size === 0) return;
    for (const { edges, livePhis } of this.findLive()) {
      const targets = new Set<Operand>(livePhis.map(({ variable }) => variable));
      for (const edge of edges) {
        const { instructions } = edge.from;
        const jump = instructions.pop()!;
        const moves: Instruction[] = [];
        for (const { variable, part, index } of livePhis) {
          const source = edge[part][index];
          if (source === variable) continue;
          const copy = targets.has(source) ? this.m.variable(variable.bank) : undefined;
          if (copy) instructions.push(move(copy, source));
          moves.push(move(variable, copy ?? source));
        }
        for (const each of moves) instructions.push(each);
        instructions.push(jump);
      }
    }
  }
}
