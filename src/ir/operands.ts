// The representations in which instructions take their arguments.
import { Kind } from "../../layout/kinds.ts";
import type { Graph, Inst } from "./ir.ts";
import type { FieldRep, Rep } from "./types.ts";

export function elementRep(kind: Kind): FieldRep {
  return kind === Kind.ArrayInt ? "int" : kind === Kind.ArrayDouble ? "double" : "value";
}

/** A typed array of this kind keeps only the low bits of an integer. */
function wrapsIntegers(kind: Kind): boolean {
  return kind <= Kind.Uint32Array && kind !== Kind.Uint8ClampedArray;
}

function storedRep({ op, aux }: Inst, index: number): Rep {
  if (aux.shape) return aux.shape.reps[aux.index ?? index];
  if (op !== "StoreTyped") return elementRep(aux.kind!);
  return wrapsIntegers(aux.kind!) ? "int" : "double";
}

export function wantedRep(graph: Graph, inst: Inst, index: number): Rep {
  const { args, rest } = inst.info;
  const wanted = index < args.length ? args[index] : rest!;
  switch (wanted) {
    case "own":
      return inst.rep;
    case "any":
      return inst.args[index].rep;
    case "stored":
      return storedRep(inst, index);
    case "declared":
      return inst.aux.signature ? inst.aux.signature.parameters[index] : (graph.signature?.result ?? "value");
    default:
      return wanted;
  }
}

/** Whether the instruction looks at only the low 32 bits of this argument. */
export function takesLowBits({ op, aux, info }: Inst, index: number): boolean {
  return op === "StoreTyped" ? index === 2 && wrapsIntegers(aux.kind!) : info.wraps === true;
}
