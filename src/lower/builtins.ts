// Reads the library's `$builtinObject` and `$builtinFunction` forms, which stdlib/intrinsics/forms.d.ts describes.
import type * as ast from "oxc-parser";
import { Attr, Kind } from "../../layout/kinds.ts";
import type { BuiltinObject, BuiltinProperty } from "../ir/module.ts";
import { type Constant, isStaticCell, type Key, keyOfConstant, type StaticCell } from "../ir/types.ts";
import { exportedNames } from "../modules/link.ts";
import { withoutTypes } from "../modules/walk.ts";
import { evaluateConstant } from "./constants.ts";
import { compileFunction } from "./functions.ts";
import { formOf, libraryError } from "./library.ts";
import { keyName } from "./literals.ts";
import { closureOf, type ModuleUnit } from "./unit.ts";

class BuiltinReader {
  readonly properties = new Map<Key, BuiltinProperty>();

  constructor(private readonly unit: ModuleUnit) {}

  constant(node: ast.Node): Constant {
    // A forward reference, written so that TypeScript allows it.
    if (node.type === "ArrowFunctionExpression") return this.constant(node.body);
    const folded = evaluateConstant(node, this.unit.scopes.top);
    if (!folded)
      throw libraryError(this.unit, node, "A built-in can be made only of constants, functions and other built-ins");
    return folded.value;
  }

  method(property: ast.ObjectMethodProperty, displayName: string): StaticCell {
    const scope = this.unit.scopes.functions.get(property.value)!;
    compileFunction(this.unit, scope, displayName, { span: property });
    return closureOf(scope);
  }

  add(key: Key, value: Constant, attrs: Attr): void {
    this.properties.set(key, { key, value, attrs });
  }

  read(property: ast.ObjectPropertyKind): void {
    if (property.type === "SpreadElement") return this.readExports(property.argument);
    const keyValue = keyName(property) ?? this.constant(property.key);
    const key = keyOfConstant(keyValue)!;
    const name = isStaticCell(keyValue) ? `[Symbol.${keyValue.name}]` : key;
    const value = withoutTypes(property.value);
    if (property.kind !== "init") {
      const accessor = this.method(property, `${property.kind} ${name}`);
      const other = this.properties.get(key);
      const parts =
        property.kind === "get"
          ? { value: accessor, setter: other?.setter }
          : { value: other?.value, setter: accessor };
      this.properties.set(key, { key, attrs: Attr.Accessor | Attr.Configurable, ...parts });
    } else if (property.method) {
      this.add(key, this.method(property, name), Attr.Hidden);
    } else if (value.type === "CallExpression" && formOf(value) === "$withAttrs") {
      const [attrs, first, setter] = value.arguments.map((arg) => this.constant(arg));
      this.properties.set(key, { key, attrs: attrs as Attr, value: first, setter });
    } else {
      this.add(key, this.constant(value), Attr.Hidden);
    }
  }

  private readExports(namespace: ast.Expression): void {
    const { records, dependencies } = this.unit.module;
    const item = namespace.type === "Identifier" ? records.imports.get(namespace.name) : undefined;
    if (!item || item.name !== undefined)
      throw libraryError(this.unit, namespace, "Only a namespace import can be spread into a built-in");
    const module = dependencies.get(item.specifier)!;
    for (const name of exportedNames(module)) {
      const home = this.unit.linker.exportedBinding(module, name)?.home;
      if (home?.in !== "constant")
        throw libraryError(this.unit, namespace, `The export ${name} is not a constant, a function or a built-in`);
      this.add(name, home.value, Attr.Hidden);
    }
  }
}

export function lowerBuiltin(unit: ModuleUnit, name: string, form: ast.CallExpression): BuiltinObject {
  const reader = new BuiltinReader(unit);
  const options = new Map<string, Constant>();
  const isFunction = formOf(form) === "$builtinFunction";
  const fields = (form.arguments[0] as ast.ObjectExpression).properties as (
    | ast.ObjectProperty
    | ast.ObjectMethodProperty
  )[];
  for (const field of fields) {
    const option = keyName(field)!;
    if (option !== "properties")
      options.set(option, field.method ? reader.method(field, option) : reader.constant(field.value));
  }
  if (isFunction) for (const key of ["length", "name"]) reader.add(key, options.get(key), Attr.Configurable);
  if (options.has("prototype")) reader.add("prototype", options.get("prototype"), Attr.None);
  const properties = fields.find((field) => keyName(field) === "properties")?.value as ast.ObjectExpression | undefined;
  for (const property of properties?.properties ?? []) reader.read(property);

  const functionName = (option: string): string | undefined => (options.get(option) as StaticCell | undefined)?.name;
  return {
    name,
    kind: isFunction ? Kind.Function : ((options.get("kind") as Kind | undefined) ?? Kind.Object),
    proto: options.has("proto")
      ? options.get("proto")
      : { cell: "builtin", name: isFunction ? "FunctionPrototype" : "ObjectPrototype" },
    slot: options.get("slot"),
    call: functionName("call"),
    construct: functionName("construct"),
    properties: [...reader.properties.values()],
  };
}
