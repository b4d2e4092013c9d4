// Guesses how much of a function a fast version would improve. Where the flow knows nothing, that version would be
// the generic one over again, with the same inline caches, at twice the size.
import { findLoops } from "../ir/cfg.ts";
import type { Func, Inst } from "../ir/ir.ts";
import { Heap } from "../ir/op-info.ts";
import { Type } from "../ir/types.ts";
import { isUnseen } from "../predict/containers.ts";
import type { Flow } from "../predict/flow.ts";
import { expects, NOTHING, type Prediction } from "../predict/prediction.ts";

/** What each loop around an instruction multiplies its weight by. */
const LOOP_WEIGHT = 6;
/** A direct call, or a guard on a method, saves less than an access to a known field does. */
const PARTLY = 0.3;

const isKnown = (value: Prediction): boolean => value !== NOTHING && !isUnseen(value);

function gainOfAccess(object: Prediction): number {
  if (!isKnown(object)) return 0;
  return object.sites.every((site) => site.shape ?? site.members ?? site.type !== Type.OtherObject) ? 1 : PARTLY;
}

function gainOf(flow: Flow, func: Func, { op, info, args, type, aux }: Inst): number {
  const valueOf = (arg: Inst): Prediction => flow.valueOf(func, arg);
  if (info.family === "operator" || info.family === "comparison") {
    const givesBits = info.family === "operator" && !(type & Type.Fraction);
    return Number(givesBits || args.every((arg) => expects(valueOf(arg), Type.Number)));
  }
  if (aux.key === "charCodeAt") return 1;
  if (op === "Call" || op === "Construct") return isKnown(valueOf(args[0])) ? PARTLY : 0;
  return args.length > 0 ? gainOfAccess(valueOf(args[0])) : PARTLY;
}

/** From 0 to 1, over the instructions that may run other code. */
export function estimateGain(flow: Flow, func: Func): number {
  const { innermost } = findLoops(func);
  let [gained, total] = [0, 0];
  for (const block of func.blocks) {
    const weight = LOOP_WEIGHT ** (innermost.get(block)?.depth ?? 0);
    for (const inst of block.insts) {
      if (inst.info.writes !== Heap.All) continue;
      gained += weight * gainOf(flow, func, inst);
      total += weight;
    }
  }
  return total === 0 ? 0 : gained / total;
}
