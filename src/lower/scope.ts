// Scopes and bindings: what each name refers to, and where its value is kept.
//
// Names that no identifier can spell are bindings too, so that arrows and closures capture them like any
// other: "this", "new.target", "%home" (for `super`), "%class", "%prototype", "%fields", "%with", and "#name".
// Code that is compiled at run time has "%environment", which layout/dynamic.ts describes.
import type { Node } from "oxc-parser";
import type { Constant } from "../ir/types.ts";
import type { ConstantCode, ScriptParser } from "../modules/constant-code.ts";
import type { Module } from "../modules/graph.ts";

export const GLOBAL_OBJECT: Constant = { cell: "builtin", name: "globalObject" };

export type BindingKind =
  | "var"
  | "function"
  | "parameter"
  | "let"
  | "const"
  /** A function expression's own name: an assignment to it is ignored in sloppy code. */
  | "callee"
  | "import"
  /** Set by the compiler, once, before anything can read it. */
  | "hidden";

export type Home =
  | { readonly in: "variable" }
  | { readonly in: "env"; readonly index: number }
  /** With `initializer`: a binding of the library's, which that function computes on first use. */
  | { readonly in: "static"; readonly name: string; readonly initializer?: string }
  | { readonly in: "constant"; readonly value: Constant }
  /** In code that was compiled earlier. The environment's accessor reaches it. */
  | { readonly in: "outside"; readonly index: number };

export class Binding {
  /** An inner function, or another module, can see it. */
  captured = false;
  used = false;
  /** Code that has been lowered reads it. */
  isRead = false;
  reassigned = false;
  /** The source offset from which a lexical binding is out of its dead zone. */
  readyAt = 0;
  home: Home = { in: "variable" };
  /** What an import refers to. */
  target: Binding | undefined = undefined;
  /** The module whose namespace it is. */
  namespaceOf: Module | undefined = undefined;
  /** It is a constant that holds an arrow function. */
  holdsArrow = false;
  /** The function that it names from the start of its scope. */
  hoisted: FunctionScope | undefined = undefined;
  /** The members of an enum that is folded away. */
  members: ReadonlyMap<string, Constant> | undefined = undefined;
  privateKind: "field" | "method" | "accessor" | undefined = undefined;

  constructor(
    readonly name: string,
    public kind: BindingKind,
    readonly scope: Scope,
  ) {}

  get hasDeadZone(): boolean {
    return this.kind === "let" || this.kind === "const";
  }

  get isAssignable(): boolean {
    return this.kind === "var" || this.kind === "function" || this.kind === "parameter" || this.kind === "let";
  }

  /** Once it has a value, it keeps it. A `var` is not so: it is undefined first. */
  get isImmutable(): boolean {
    return this.kind !== "var" && !this.reassigned;
  }
}

/** No identifier can spell it. */
export function isImplicitName(name: string): boolean {
  return name[0] === "%" || name[0] === "#" || name === "this" || name === "new.target";
}

export class Scope {
  readonly bindings = new Map<string, Binding>();
  readonly func: FunctionScope;
  /** Code here runs at most once in a process, so what closures capture from it can be static. */
  runsOnce: boolean;
  strict: boolean;
  /** Items in its environment, the parent link included; 0 if it needs none. */
  envSize = 0;
  /** Control can enter it past a declaration, as in a `switch`. */
  hasSideEntries = false;
  /** It has a "%with", or lies inside a scope that has one. */
  isInWith: boolean;
  /** Sloppy text for `eval` may add variables to it. Its "%with" is the object that holds those. */
  takesVariables = false;

  constructor(readonly parent: Scope | undefined) {
    this.func = this instanceof FunctionScope ? this : parent!.func;
    this.runsOnce = parent?.runsOnce ?? true;
    this.strict = parent?.strict ?? true;
    this.isInWith = parent?.isInWith ?? false;
  }

  declare(name: string, kind: BindingKind): Binding {
    let binding = this.bindings.get(name);
    if (binding) {
      if (kind === "function") binding.reassigned = true;
      return binding;
    }
    binding = new Binding(name, kind, this);
    this.bindings.set(name, binding);
    return binding;
  }

  lookUp(name: string): Binding | undefined {
    return this.bindings.get(name) ?? this.parent?.lookUp(name);
  }

  /** The objects of the `with` statements that are asked for the name before any binding, innermost first. */
  withObjectsFor(name: string): Binding[] {
    if (!this.isInWith || isImplicitName(name)) return [];
    const [own, binding] = [this.bindings.get("%with"), this.bindings.get(name)];
    // A function's own name lies outside its variables.
    if (binding) return own && binding.kind === "callee" ? [own] : [];
    return [...(own ? [own] : []), ...(this.parent?.withObjectsFor(name) ?? [])];
  }

  /** Where a `var` that is declared here goes. Undefined if that is the global object. */
  get variableScope(): Scope | undefined {
    const { func } = this;
    const isOfFunction = (this === func.body || func === (this as Scope)) && !func.declaresOutside;
    return isOfFunction || this.takesVariables ? this : this.parent?.variableScope;
  }

  /** This scope or the nearest outer one that has an environment. */
  get envScope(): Scope | undefined {
    return this.envSize > 0 ? this : this.parent?.envScope;
  }
}

export type FunctionKind = "module" | "function" | "arrow" | "method" | "base-constructor" | "derived-constructor";

export interface ArgumentsPlan {
  readonly binding: Binding;
  /** Made on demand, the object is undefined until a patched built-in could see it. */
  readonly creation: "at-entry" | "on-demand" | "never";
  readonly hasCallee: boolean;
  /** By index, the parameters that share their values with the object. */
  readonly mapped: readonly (Binding | undefined)[];
}

/** Holds the parameters. */
export class FunctionScope extends Scope {
  /** Where `var` declarations go: a scope of its own when parameters have expressions. */
  body: Scope = this;
  /** It is a script or sloppy text for `eval`, whose `var` and function declarations are not its own. */
  declaresOutside = false;
  /** A declaration, whose closure exists before the code around it has run. */
  isHoisted = false;
  /** It has a `try`, or can be suspended, so it runs in a frame. */
  isResumable = false;
  /** It is an async function, or a module with a top-level `await`. */
  isAsync = false;
  /** Undefined if it never mentions `arguments`. */
  arguments: ArgumentsPlan | undefined = undefined;
  /** The names that it is seen to assign on `this`. */
  readonly assignedFields = new Set<string>();

  constructor(
    parent: Scope | undefined,
    readonly kind: FunctionKind,
    readonly node: Node,
    /** The name of its Func. */
    readonly name: string,
    /** Its closure is made by code that runs once. */
    readonly isStatic: boolean,
  ) {
    super(parent);
    this.runsOnce = kind === "module";
  }
}

/** The node of a function that the compiler makes up. */
export function emptyNodeAt(offset: number): Node {
  return { type: "EmptyStatement", start: offset, end: offset };
}

/** Text for `eval` or `Function`, compiled as the body of a function. */
export interface EvaluatedCode extends ConstantCode {
  readonly scope: FunctionScope;
}

export interface ModuleScopes {
  readonly top: FunctionScope;
  /** The block scope that a node opens. */
  readonly blocks: Map<Node, Scope>;
  /** By function node. A class body stands for its field initializer, and a class for its default constructor. */
  readonly functions: Map<Node, FunctionScope>;
  /** By class: the function that runs its static fields and blocks. */
  readonly staticInitializers: Map<Node, FunctionScope>;
  readonly all: Scope[];
  /** The `var` and function declarations of a top level that declares them outside itself. */
  readonly outerDeclarations: Binding[];
  /** Of those, the ones that only a function in a block gives rise to. */
  readonly leakedNames: Set<string>;
  /** The properties of the global object that the module can be seen to use. */
  readonly globalNames: Set<string>;
  /** Declarations of functions in blocks that, in sloppy code, also assign a variable outside the block. */
  readonly leakedFunctions: Set<Node>;
  /** By the call that evaluates it. */
  readonly evaluated: Map<Node, EvaluatedCode>;
  /** The calls that may be a direct `eval` of text that is known only at run time. */
  readonly directEvals: Map<Node, Scope>;
  /** The module's source, followed by the evaluated texts. */
  text: string;
}

/** How the top level of code that is compiled at run time differs. */
export interface RunTimeCode {
  readonly kind: "script" | "eval" | "module";
  /** The scopes around a direct `eval`. */
  readonly outer?: Scope;
  readonly hasOwnGlobal?: boolean;
  readonly isInterruptible?: boolean;
}

export interface AnalysisOptions {
  /** The lexical declarations of the scripts that run first. */
  readonly inherited?: readonly Binding[];
  readonly runTime?: RunTimeCode;
  /** Given where constant text for `eval` and `Function` is to be compiled with the module. */
  readonly parseScript?: ScriptParser;
}

/** Gives out names that are fit for C, and that stay the same when other code is edited. */
export class Namer {
  private readonly counts = new Map<string, number>();

  constructor(private readonly prefix: string) {}

  fresh(wanted: string): string {
    const base = wanted.replace(/[^A-Za-z0-9]/g, "").slice(0, 40) || "anonymous";
    const count = this.counts.get(base) ?? 0;
    this.counts.set(base, count + 1);
    return `${this.prefix}__${base}${count > 0 ? `_${count}` : ""}`;
  }
}
