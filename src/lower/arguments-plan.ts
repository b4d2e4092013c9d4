// Decides, from how a function uses `arguments`, whether and when the object must exist.
import type * as ast from "oxc-parser";
import { withoutTypes } from "../modules/walk.ts";
import type { ArgumentsPlan, Binding, FunctionScope } from "./scope.ts";

/** "list" is a spread, or a call that `listArgumentIndex` knows. After an "escape" anything can happen to the object. */
export type ArgumentsUse = "length" | "element" | "list" | "escape";

export function isArguments(node: ast.Node): boolean {
  const bare = withoutTypes(node);
  return bare.type === "Identifier" && bare.name === "arguments";
}

/** The place of `arguments` in `f.apply(x, arguments)` or `slice.call(arguments, …)`, or else -1. */
export function listArgumentIndex({ callee, arguments: args }: ast.CallExpression): number {
  if (callee.type !== "MemberExpression" || callee.computed) return -1;
  const index = ["call", "apply"].indexOf(callee.property.name);
  return args[index] && isArguments(args[index]) && args.every(({ type }) => type !== "SpreadElement") ? index : -1;
}

export function planArguments(binding: Binding, uses: ReadonlySet<ArgumentsUse>): ArgumentsPlan {
  const scope = binding.scope as FunctionScope;
  const { params } = scope.node as ast.Function;
  const names = params.flatMap((item) => (item.type === "Identifier" ? item.name : []));
  const hasCallee = !scope.strict && names.length === params.length;
  // Of two parameters with one name, the last is mapped.
  const aliases = (hasCallee ? names.filter((name) => name !== "this") : []).map((name, index, all) =>
    all.includes(name, index + 1) ? undefined : scope.bindings.get(name),
  );
  const readsValues = uses.has("element") || uses.has("list");
  const valuesCanChange = aliases.some((alias) => alias?.reassigned);
  const needsObject = uses.has("escape") || binding.captured || (readsValues && valuesCanChange);
  const creation = needsObject ? "at-entry" : uses.has("list") ? "on-demand" : "never";
  const mapped = creation === "never" ? [] : aliases;
  for (const alias of mapped) if (alias) alias.captured = alias.reassigned = alias.used = true;
  return { binding, creation, hasCallee, mapped };
}
