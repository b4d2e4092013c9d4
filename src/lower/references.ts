// The things that can be read, assigned and called with a receiver: names and members.
import type * as ast from "oxc-parser";
import { ErrorType } from "../../layout/kinds.ts";
import { type Aux, type Inst, isConstant } from "../ir/ir.ts";
import { type Key, keyOfConstant, Type } from "../ir/types.ts";
import { withoutTypes } from "../modules/walk.ts";
import { privateMethodName } from "./analyze-class.ts";
import { lowerArgumentsMember } from "./arguments.ts";
import { readHidden, throwError } from "./bindings.ts";
import type { Builder } from "./builder.ts";
import { type Chain, lowerInChain, skipIfNullish } from "./calls.ts";
import { lowerExpression } from "./expressions.ts";
import { nameReference } from "./names.ts";
import { namespaceMember } from "./namespaces.ts";

export interface Reference {
  readonly get: () => Inst;
  readonly set: (value: Inst) => void;
  /** The `this` of a call through it. */
  readonly receiver?: () => Inst;
}

export function staticKey(key: Inst): Key | undefined {
  return isConstant(key) ? keyOfConstant(key.aux.value) : undefined;
}

export function getByKey(b: Builder, object: Inst, key: Inst): Inst {
  const known = staticKey(key);
  return known === undefined ? b.emit("GetElement", [object, key]) : b.emit("GetProperty", [object], { key: known });
}

export function setByKey(b: Builder, object: Inst, key: Inst, value: Inst): void {
  const known = staticKey(key);
  const sloppy = !b.scope.strict;
  if (known === undefined) b.emit("SetElement", [object, key, value], { sloppy });
  else b.emit("SetProperty", [object, value], { key: known, sloppy });
}

export function defineByKey(b: Builder, object: Inst, key: Inst, value: Inst): void {
  const known = staticKey(key);
  if (known === undefined) b.emit("DefineElement", [object, key, value]);
  else b.emit("DefineProperty", [object, value], { key: known });
}

export function privateAux(name: Inst): Aux {
  return { key: staticKey(name) };
}

/** A private method or accessor leaves a field on the object as its brand; its code is in hidden bindings. */
function privateReference(b: Builder, object: Inst, property: ast.PrivateIdentifier): Reference {
  const name = `#${property.name}`;
  const binding = b.scope.lookUp(name)!;
  const symbol = readHidden(b, name);
  const readField = (): Inst => b.emit("GetPrivate", [object, symbol], privateAux(symbol));
  if (binding.privateKind === "field") {
    return {
      receiver: () => object,
      get: readField,
      set: (value) => b.emit("SetPrivate", [object, symbol, value], privateAux(symbol)),
    };
  }
  const part = (kind: string, missing: string): Inst => {
    readField();
    if (binding.scope.bindings.has(privateMethodName(name, kind))) return readHidden(b, privateMethodName(name, kind));
    throwError(
      b,
      ErrorType.Type,
      binding.privateKind === "method"
        ? `Private method '${name}' is not writable`
        : `'${name}' was defined without a ${missing}`,
    );
    return b.constant(undefined);
  };
  return {
    receiver: () => object,
    get: () =>
      binding.privateKind === "method" ? part("method", "") : b.emit("Call", [part("get", "getter"), object]),
    set: (value) => b.emit("Call", [part("set", "setter"), object, value]),
  };
}

export function lowerMemberKey(b: Builder, node: ast.MemberExpression): Inst {
  return node.computed ? lowerExpression(b, node.property) : b.constant(node.property.name);
}

function superReference(b: Builder, node: ast.MemberExpression, reused: boolean): Reference {
  const receiver = readHidden(b, "this");
  const given = lowerMemberKey(b, node);
  const parent = b.emit("GetParent", [readHidden(b, "%home")]);
  const key = reused && !isConstant(given) ? b.emit("ToKey", [given]) : given;
  return {
    receiver: () => receiver,
    get: () => b.callHook("getSuper", parent, key, receiver),
    set: (value) => b.callHook("setSuper", parent, key, value, receiver, b.constant(b.scope.strict)),
  };
}

/** `reused`: it is both read and written, so a computed key must be converted only once. */
export function lowerReference(b: Builder, typed: ast.Node, chain?: Chain, reused = false): Reference {
  const node = withoutTypes(typed);
  if (node.type === "Identifier") return nameReference(b, node);
  if (node.type === "CallExpression") {
    // Sloppy code may assign to a call, and fails only when it gets there.
    lowerExpression(b, node);
    throwError(b, ErrorType.Reference, "Invalid left-hand side in assignment");
    return { get: () => b.constant(undefined), set: () => {} };
  }
  if (node.type !== "MemberExpression") throw b.unsupported(node, `an assignment to a ${node.type}`);
  if (node.object.type === "Super") return superReference(b, node, reused);
  const exported = namespaceMember(b, node);
  if (exported) return exported;

  const object = lowerInChain(b, node.object, chain);
  if (node.optional) skipIfNullish(b, object, chain!);
  b.position = node.property.start;
  if (node.property.type === "PrivateIdentifier") return privateReference(b, object, node.property);
  let key = lowerMemberKey(b, node);
  if (reused && !isConstant(key)) {
    const given = key;
    key = b.choose(
      b.isType(given, Type.Object),
      () => b.callHook("keyForUpdate", object, given),
      () => given,
    );
  }
  const at = <T>(access: () => T): T => {
    b.position = node.property.start;
    return access();
  };
  return {
    receiver: () => object,
    get: () => at(() => getByKey(b, object, key)),
    set: (value) => at(() => setByKey(b, object, key, value)),
  };
}

export function lowerMember(b: Builder, node: ast.MemberExpression, chain?: Chain): Inst {
  return lowerArgumentsMember(b, node) ?? lowerReference(b, node, chain).get();
}
