// Static data: what describes functions, and a module's variables, symbols and built-in objects.
import { CodeFlag, Kind } from "../../layout/kinds.ts";
import type { Source } from "../diagnostics/diagnostic.ts";
import type { Func } from "../ir/ir.ts";
import type { BuiltinObject, ModuleIr } from "../ir/module.ts";
import { contentName, cString, cUtf8, stringHash } from "./c-text.ts";
import { atomSymbol, type CUnit } from "./unit.ts";

export function sourceSymbol(source: Source): string {
  return `source_${contentName(source.path)}`;
}

/** A class constructor's body runs only for `new`. */
export function bodySymbol(func: Func): string {
  return `${func.info.flags & CodeFlag.ClassConstructor ? "construct" : "f"}_${func.name}`;
}

export function constructEntryOf(func: Func): string | undefined {
  if (func.info.flags & CodeFlag.ClassConstructor) return bodySymbol(func);
  return func.info.role === "function" ? "rt_construct_ordinary" : undefined;
}

/** An index in the runtime's `function_shapes`. */
export function functionShapeOf({ info }: Func): number {
  return (info.flags / CodeFlag.Generator) & 3;
}

export function writeFunctionData(unit: CUnit, func: Func): void {
  const { name, displayName, flags, start, end, length, fieldCount, isStatic } = func.info;
  const isClass = flags & CodeFlag.ClassConstructor;
  unit.external("Entry", bodySymbol(func));
  const fields = [
    unit.entry(name),
    constructEntryOf(func) ?? "NULL",
    unit.string(displayName),
    func.source ? `&${unit.external("const SourceFile", sourceSymbol(func.source))}` : "NULL",
    func.instanceShape ? unit.shape(func.instanceShape) : "NULL",
    ...(func.source ? [start, end] : [0, 0]),
    length,
    flags,
    fieldCount,
  ];
  if (isClass)
    unit.add(
      `Value f_${name}(Value callee, Value self, int argc, Value a0, Value a1, Value a2) { return rt_call_class(callee, self, argc, a0, a1, a2); }`,
    );
  unit.add(`const Code code_${name} = {${fields.join(", ")}};`);
  const shape = `&function_shapes[${functionShapeOf(func)}]`;
  if (isStatic)
    unit.add(`Function closure_${name} = {{STATIC_HEADER(${shape}, KIND_FUNCTION, 0)}, 0, &code_${name}, UNDEFINED};`);
}

function writeBuiltin(unit: CUnit, { name, kind, proto, slot, call, construct, properties }: BuiltinObject): void {
  const symbol = unit.external("Builtin", `builtin_${name}`);
  const rows = properties.map(
    ({ key, value, setter, attrs }) =>
      `  {${unit.key(key)}, ${unit.constant(value)}, ${unit.constant(setter)}, ${attrs}},\n`,
  );
  let firstSlot = kind === Kind.ArraySparse ? "0" : unit.constant(slot);
  if (call) {
    const displayName = unit.string(properties.find(({ key }) => key === "name")!.value as string);
    const entries = `${unit.entry(call)}, ${construct ? unit.entry(construct) : "NULL"}`;
    unit.add(
      `static const Code ${symbol}_code = {${entries}, ${displayName}, .flags = CODE_FLAG_LIBRARY | CODE_FLAG_STRICT};`,
    );
    firstSlot = `(Value)&${symbol}_code`;
  }
  const shapeKind = kind === Kind.ArraySparse ? Kind.ArrayAny : kind;
  const shape = `{.proto = ${unit.constant(proto)}, .kind = ${shapeKind}, .words = 4, .flags = SHAPE_DICTIONARY | SHAPE_WATCHED | SHAPE_LAZY}`;
  unit.add(`static const BuiltinProperty ${symbol}_properties[] = {\n${rows.join("")}};`);
  unit.add(
    `Builtin ${symbol} = {{STATIC_HEADER(&${symbol}.shape, ${kind}, 0), 0, ${firstSlot}}, ${shape}, ${symbol}_properties, ${rows.length}};`,
  );
}

export function writeModuleData(unit: CUnit, { source, variables, symbols, builtins }: ModuleIr): void {
  if (source)
    unit.add(`const SourceFile ${sourceSymbol(source)} = {${cUtf8(source.path)}, ${unit.string(source.text, false)}};`);
  for (const { name, initial } of variables) unit.add(`ROOT Value var_${name} = ${unit.constant(initial)};`);
  for (const { name, description, isPrivate } of symbols) {
    const header = `{STATIC_HEADER(&symbol_shape, KIND_SYMBOL, ${isPrivate ? "TEXT_PRIVATE" : 0})}`;
    unit.add(`Symbol symbol_${name} = {${header}, 0, ${stringHash(`@${name}`)}u, ${unit.constant(description)}};`);
  }
  for (const builtin of builtins) writeBuiltin(unit, builtin);
}

/** Defines the atoms, and the list by which the runtime interns them. */
export function writeAtoms(unit: CUnit, listName: string, atoms: Iterable<string>): void {
  const sorted = [...atoms].toSorted();
  for (const text of sorted) unit.add(`String ${atomSymbol(text)} = ${cString(text, true)};`);
  unit.add(`String *const ${listName}[] = {${sorted.map((text) => `&${atomSymbol(text)}, `).join("")}NULL};`);
}
