// The IR as text, for `--emit=ir` and for tests.
import { Kind } from "../../layout/kinds.ts";
import { type Aux, type Graph, type Inst, isConstant } from "./ir.ts";
import { constantOfKey, describeConstant, type ShapeSpec, Type } from "./types.ts";

export function describeType(type: Type): string {
  if (Type[type]) return Type[type];
  const bits = Array.from({ length: 32 - Math.clz32(type) }, (_, bit) => 1 << bit);
  return bits
    .filter((bit) => type & bit)
    .map((bit) => Type[bit])
    .join("|");
}

export function describeShape({ keys, reps }: ShapeSpec): string {
  return `{${keys.map((key, index) => `${key.replace("\0", "@")}: ${reps[index]}`).join(", ")}}`;
}

function describeAux(aux: Aux): string[] {
  const parts = [
    aux.intrinsic?.name,
    aux.virtual,
    aux.holder,
    aux.resume?.func.name,
    "value" in aux ? describeConstant(aux.value) : undefined,
    aux.func,
    aux.variable,
    aux.key === undefined ? undefined : describeConstant(constantOfKey(aux.key)),
    aux.index?.toString(),
    aux.kind === undefined ? undefined : Kind[aux.kind],
    aux.types === undefined ? undefined : describeType(aux.types),
    aux.shape && describeShape(aux.shape),
  ];
  return parts.filter((part) => part !== undefined);
}

/** Values and blocks are numbered afresh, so that the text does not depend on what passes removed. */
export function printGraph(title: string, graph: Graph): string {
  const values = graph.allInsts().filter((inst) => inst.rep !== "none");
  const numbers = new Map(values.map((inst, index) => [inst, index]));
  const labels = new Map(graph.blocks.map((block, index) => [block, `b${index}`]));
  const nameOf = (inst: Inst): string =>
    isConstant(inst) ? describeConstant(inst.aux.value) : `v${numbers.get(inst) ?? "?"}`;

  const lines = [`${title}:`];
  for (const block of graph.blocks) {
    lines.push(`  ${labels.get(block)}:${block.handler ? ` catch ${labels.get(block.handler)}` : ""}`);
    for (const inst of [...block.phis, ...block.insts]) {
      const targets = inst.info.terminator ? block.succs.map((successor) => labels.get(successor)) : [];
      const operands = [
        ...inst.args.map(nameOf),
        ...describeAux(inst.aux),
        ...targets,
        ...(inst.state ? [`exit ${nameOf(inst.state)}`] : []),
      ].join(", ");
      lines.push(`    ${inst.rep === "none" ? "" : `${nameOf(inst)}: ${inst.rep} = `}${inst.op} ${operands}`.trimEnd());
    }
  }
  return `${lines.join("\n")}\n`;
}
