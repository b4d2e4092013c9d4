// Reads the declarations in stdlib/intrinsics, each of which stands for a C function.
import type * as ast from "oxc-parser";
import type { Source } from "../diagnostics/diagnostic.ts";
import type { Intrinsic } from "../ir/ir.ts";
import { ALLOCATES, ANYTHING, type Effects, Heap, PURE } from "../ir/op-info.ts";
import { type Rep, Type } from "../ir/types.ts";
import { parseProgram } from "../modules/parse.ts";
import { Hints } from "./hints.ts";

const EFFECTS: Record<string, Effects> = {
  pure: PURE,
  reads: { ...PURE, reads: Heap.All },
  allocates: { ...ALLOCATES, reads: Heap.All, throws: true },
  mutates: { ...ALLOCATES, reads: Heap.All, throws: true, writes: Heap.Internal | Heap.TypedElement },
};

const REPS = new Map<Type | undefined, Rep>([
  [Type.Int, "int"],
  [Type.Number, "double"],
  [Type.Boolean, "bool"],
]);

export function snakeCase(name: string): string {
  return name.replace(/([a-z0-9])([A-Z])/g, "$1_$2").toLowerCase();
}

export function readIntrinsics(source: Source): Intrinsic[] {
  const program = parseProgram(source, "module");
  const hints = new Hints(program, true);
  return program.body.flatMap((node, index) => {
    const comment = source.text.slice(program.body[index - 1]?.end ?? 0, node.start).split("/**")[1] ?? "";
    const tags = Array.from(comment.matchAll(/@(\w+)/g), (match) => match[1]);
    if (node.type !== "TSDeclareFunction" || tags.includes("form")) return [];
    const returned = node.returnType!.typeAnnotation.type;
    const returns = returned !== "TSVoidKeyword" && returned !== "TSNeverKeyword";
    const type = hints.of(node.returnType)?.type;
    return {
      ...(EFFECTS[tags.find((tag) => tag in EFFECTS) ?? ""] ?? ANYTHING),
      name: node.id!.name,
      cName: `rt_${snakeCase(node.id!.name.slice(1))}`,
      args: node.params.map(
        (parameter) => REPS.get(hints.of((parameter as ast.BindingIdentifier).typeAnnotation)?.type) ?? "value",
      ),
      result: returns ? (REPS.get(type) ?? "value") : "none",
      type: REPS.has(type) || type === Type.String ? type! : Type.Any,
      inline: tags.includes("inline"),
      noReturn: returned === "TSNeverKeyword",
    };
  });
}
