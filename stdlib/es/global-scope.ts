// The global scope (ECMA-262, 9.1.1.4): an object, and the lexical declarations of the scripts that have run.
//
// Each hook takes the scope of a context of node:vm, or undefined for the program's own. A list of names is a string
// with spaces between them.
import type { Accessor } from "../../layout/dynamic.ts";
import { Attr, ErrorType } from "../../layout/kinds.ts";
import { globalObject } from "../global.ts";
import { split } from "../host/text.ts";
import { evalFunction } from "./dynamic.ts";
import { makeError, typeError } from "./error/create.ts";
import { notDefined, setWithBinding } from "./scopes.ts";

interface Lexical {
  readonly access: Accessor;
  readonly index: int;
  readonly isConstant: boolean;
}

export interface GlobalScope {
  readonly object: Indexable;
  /** Where `var` and function declarations are recorded. */
  readonly declarations: object;
  readonly lexicals: Record<string, Lexical | undefined>;
  /** What a call must reach in order to be a direct `eval`. */
  readonly eval: unknown;
}

const ownScope: GlobalScope = {
  object: globalObject as Indexable,
  declarations: globalObject,
  lexicals: $createObject(null) as GlobalScope["lexicals"],
  eval: evalFunction,
};

const VARIABLE = Attr.Writable | Attr.Enumerable;

function namesIn(list: string): string[] {
  return list === "" ? [] : split(list, " ");
}

export function isEval(scope: GlobalScope = ownScope, callee: unknown): boolean {
  return callee === scope.eval;
}

export function peekGlobal({ object, lexicals }: GlobalScope = ownScope, name: string): unknown {
  const lexical = lexicals[name];
  return lexical === undefined ? object[name] : lexical.access(lexical.index);
}

export function readGlobal(scope: GlobalScope = ownScope, name: string): unknown {
  const value = peekGlobal(scope, name);
  if (value === undefined && !scope.lexicals[name] && !$hasProperty(scope.object, name)) throw notDefined(name);
  return value;
}

export function assignGlobal(
  { object, lexicals }: GlobalScope = ownScope,
  name: string,
  value: unknown,
  strict: boolean,
): void {
  const lexical = lexicals[name];
  if (lexical === undefined) return setWithBinding(object, name, value, strict);
  lexical.access(lexical.index, value, true);
  if (lexical.isConstant) throw typeError("Assignment to constant variable.");
}

/** For a function in a block, which gives way to a lexical declaration. */
export function assignGlobalVariable({ object, lexicals }: GlobalScope = ownScope, name: string, value: unknown): void {
  if (!lexicals[name]) setWithBinding(object, name, value, false);
}

export function deleteGlobal({ object, lexicals }: GlobalScope = ownScope, name: string): boolean {
  return !lexicals[name] && $deleteOwn(object, name);
}

/** A script declares nothing unless it can declare everything. */
export function checkGlobalDeclarations(
  { declarations, lexicals }: GlobalScope = ownScope,
  lexicalList: string,
  functionList: string,
  variableList: string,
): void {
  const lists = [lexicalList, functionList, variableList];
  for (let kind = 0; kind < lists.length; kind++) {
    const names = namesIn(lists[kind]);
    for (let i = 0; i < names.length; i++) {
      const attrs = $getOwn(declarations, names[i]);
      const isFixed = attrs >= 0 && !(attrs & Attr.Configurable);
      const clash = `Identifier '${names[i]}' has already been declared`;
      if (lexicals[names[i]] || (kind === 0 && isFixed)) throw makeError(ErrorType.Syntax, clash);
      if (kind === 1 && isFixed && (attrs & VARIABLE) !== VARIABLE) throw typeError(clash);
      if (kind > 0 && attrs < 0 && !$isExtensible(declarations))
        throw typeError(`Cannot add property ${names[i]}, object is not extensible`);
    }
  }
}

/** `kinds` has a "c" for each constant. */
export function declareGlobalLexicals(
  { lexicals }: GlobalScope = ownScope,
  list: string,
  kinds: string,
  access: Accessor,
): void {
  const names = namesIn(list);
  for (let index = 0; index < names.length; index++)
    lexicals[names[index]] = { access, index, isConstant: kinds[index] === "c" };
}

function defineVariable(declarations: object, name: string, value: unknown, isDeletable: boolean): void {
  $defineOwn(
    declarations,
    name,
    value,
    undefined,
    undefined,
    Attr.HasData | VARIABLE | (isDeletable ? Attr.Configurable : 0),
  );
}

export function declareGlobalFunction(
  { object, declarations }: GlobalScope = ownScope,
  name: string,
  value: unknown,
  isDeletable: boolean,
): void {
  const attrs = $getOwn(declarations, name);
  if (attrs < 0 || attrs & Attr.Configurable) defineVariable(declarations, name, value, isDeletable);
  setWithBinding(object, name, value, false);
}

export function declareGlobalVariables(
  { declarations, lexicals }: GlobalScope = ownScope,
  list: string,
  isDeletable: boolean,
): void {
  const names = namesIn(list);
  for (let i = 0; i < names.length; i++)
    if (!lexicals[names[i]] && $getOwn(declarations, names[i]) < 0)
      defineVariable(declarations, names[i], undefined, isDeletable);
}
