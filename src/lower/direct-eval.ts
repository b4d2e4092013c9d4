// A direct `eval` of text that is known only at run time.
//
// The call hands over a description of the scopes around it, and a closure that reads and assigns their bindings. So
// the text needs to know nothing of where they are kept, and the optimizer sees an ordinary closure that escapes.
import type * as ast from "oxc-parser";
import type { OuterBinding, OuterScope, Surroundings } from "../../layout/dynamic.ts";
import type { Inst } from "../ir/ir.ts";
import { lowerAccessor } from "./accessors.ts";
import { hasThis, readHidden } from "./bindings.ts";
import type { Builder } from "./builder.ts";
import { globalScopeOf } from "./globals.ts";
import { lowerElements } from "./literals.ts";
import { recordOf } from "./modules.ts";
import { visibleBindings } from "./resolve-names.ts";
import { type Binding, type BindingKind, emptyNodeAt, FunctionScope, Scope } from "./scope.ts";

function describeBinding({ name, kind, privateKind, scope }: Binding): OuterBinding {
  // Text in a parameter's initializer may not declare `arguments`, just as it may not declare another parameter.
  const isAmongParameters = kind === "var" && scope instanceof FunctionScope && scope.body !== scope;
  return privateKind ? [name, kind, privateKind] : [name, isAmongParameters ? "let" : kind];
}

function describeSurroundings(b: Builder): [Surroundings, accessor: Inst] {
  const items: (Binding | typeof hasThis)[] = [];
  const { strict, variableScope } = b.scope;
  const self = b.scope.lookUp("this");
  const scopes = visibleBindings(b.scope).flatMap(([scope, visible]): OuterScope[] => {
    const bindings = visible.map(describeBinding);
    items.push(...visible);
    if (scope === self?.scope && self.hasDeadZone && self.home.in !== "outside") {
      bindings.push(["%hasThis", "hidden"]);
      items.push(hasThis);
    }
    return bindings.length > 0 ? [{ bindings, takesVariables: (!strict && scope === variableScope) || undefined }] : [];
  });
  const { hasOwnGlobal, isInterruptible } = b.unit.runTime ?? {};
  return [{ scopes, strict, hasOwnGlobal, isInterruptible }, lowerAccessor(b, items)];
}

export function lowerDirectEval(
  b: Builder,
  node: ast.CallExpression,
  callee: Inst,
  receiver: Inst,
  position: number,
): Inst {
  const args = lowerElements(b, node.arguments);
  b.position = position;
  const evaluate = (): Inst => {
    const [surroundings, accessor] = describeSurroundings(b);
    const outer = b.unit.runTime ? readHidden(b, "%environment") : b.constant(undefined);
    return b.callHook("evalDirectly", args, b.constant(JSON.stringify(surroundings)), accessor, recordOf(b), outer);
  };
  return b.choose(b.callHook("isEval", globalScopeOf(b), callee), evaluate, () =>
    b.callIntrinsic("$apply", callee, receiver, args),
  );
}

/** The other side: the described scopes, whose bindings all lie outside the code that is being compiled. */
export function rebuildScopes({ scopes = [], strict = false }: Surroundings): Scope {
  const root = new FunctionScope(undefined, "arrow", emptyNodeAt(0), "", false);
  root.declaresOutside = true;
  let innermost: Scope = root;
  let end = scopes.reduce((count, { bindings }) => count + bindings.length, 0);
  for (const { bindings, takesVariables = false } of scopes.toReversed()) {
    const scope = (innermost = new Scope(innermost));
    end -= bindings.length;
    bindings.forEach(([name, kind, privateKind], index) => {
      const binding = scope.declare(name, kind as BindingKind);
      binding.home = { in: "outside", index: end + index };
      binding.privateKind = privateKind as Binding["privateKind"];
    });
    scope.takesVariables = takesVariables;
    scope.isInWith ||= scope.bindings.has("%with");
  }
  innermost.strict = strict;
  return innermost;
}
