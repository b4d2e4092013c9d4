// From text to syntax, at run time. acorn gives the tree that oxc does, but for TypeScript's parts.
import { type Options, Parser, type TokenType, tokTypes } from "acorn";
import type * as ast from "oxc-parser";
import type { Origin, Surroundings } from "../../layout/dynamic.ts";
import { BuildError } from "../diagnostics/diagnostic.ts";
import { locate } from "../diagnostics/format.ts";
import { MAX_SOURCE_MEGABYTES } from "../modules/limits.ts";
import { forEachNode } from "../modules/walk.ts";

const MAX_SHOWN_LINE = 200;

/** The parts of acorn's parser that its plug-ins build on. */
declare class ExtensibleParser {
  constructor(options: Options, text: string);
  input: string;
  type: TokenType;
  start: number;
  end: number;
  scopeStack: object[];
  get allowSuper(): boolean;
  get allowDirectSuper(): boolean;
  get allowNewDotTarget(): boolean;
  currentThisScope(): object;
  parse(): ast.Program;
  raise(position: number, message: string): never;
  raiseRecoverable(position: number, message: string): never;
  unexpected(position?: number): never;
}

class TextParser extends (Parser as unknown as typeof ExtensibleParser) {
  /** For a direct `eval`: the names in the scope that gives it its `this`. */
  outerNames: readonly string[] = [];

  constructor(
    private readonly origin: Origin,
    options: Partial<Options>,
  ) {
    if (origin.text.length > MAX_SOURCE_MEGABYTES << 20)
      throw new RangeError(`Cannot compile text of over ${MAX_SOURCE_MEGABYTES} MB`);
    super({ ecmaVersion: "latest", ...options }, origin.text);
  }

  private inherits(name: string): boolean {
    return this.outerNames.includes(name) && this.currentThisScope() === this.scopeStack[0];
  }

  override get allowSuper(): boolean {
    return super.allowSuper || this.inherits("%home");
  }

  override get allowDirectSuper(): boolean {
    return super.allowDirectSuper || this.inherits("%hasThis");
  }

  override get allowNewDotTarget(): boolean {
    return super.allowNewDotTarget || this.inherits("new.target");
  }

  /** As under Node, the stack of a fault in a file starts with its line. */
  override raise(position: number, message: string): never {
    if (message.startsWith("Not enough stack")) throw new RangeError("Maximum call stack size exceeded");
    const error = new SyntaxError(message);
    const { path, text, lineOffset = 0 } = this.origin;
    if (path.startsWith("<")) throw error;
    const { line, column } = locate({ path, text }, position);
    const start = Math.max(position - column + 1, position - MAX_SHOWN_LINE);
    const [shown] = text.slice(start, position + MAX_SHOWN_LINE).split(/[\r\n]/, 1);
    error.stack = `${path}:${line + lineOffset}\n${shown}\n${" ".repeat(position - start)}^\n\n${error.stack}`;
    throw error;
  }

  override raiseRecoverable(position: number, message: string): never {
    return this.raise(position, message);
  }

  /** In V8's words. */
  override unexpected(position = this.start): never {
    const token = this.input.slice(this.start, this.end);
    const descriptions = new Map([
      [tokTypes.eof, "end of input"],
      [tokTypes.name, `identifier '${token}'`],
      [tokTypes.num, "number"],
      [tokTypes.string, "string"],
    ]);
    const what = position === this.start ? (descriptions.get(this.type) ?? `token '${token}'`) : "token";
    return this.raise(position, `Unexpected ${what}`);
  }
}

export function parseScript(origin: Origin): ast.Program {
  return new TextParser(origin, {}).parse();
}

export function parseModule(origin: Origin): ast.Program {
  return new TextParser(origin, { sourceType: "module" }).parse();
}

function mentionsArguments(program: ast.Program): boolean {
  let found = false;
  forEachNode(program, (node) => {
    found ||= node.type === "Identifier" && node.name === "arguments";
    return node.type === "FunctionExpression" || node.type === "FunctionDeclaration" ? "skip" : undefined;
  });
  return found;
}

/** Private names are checked once the scopes are known. */
export function parseEval(origin: Origin, { scopes = [], strict }: Surroundings): ast.Program {
  const parser = new TextParser(origin, { strict, checkPrivateFields: false });
  const names =
    scopes.map(({ bindings }) => bindings.map(([name]) => name)).find((each) => each.includes("this")) ?? [];
  parser.outerNames = names;
  const program = parser.parse();
  if (names.includes("%home") && !names.includes("arguments") && mentionsArguments(program))
    throw new SyntaxError("'arguments' is not allowed in class field initializer or static initialization block");
  return program;
}

/** Gives a script whose one statement is the function as an expression, and the name, which is not in scope there. */
export function parseFunction(origin: Origin, bodyStart: number): [ast.Program, name: string] {
  const program = parseScript(origin);
  const [statement] = program.body as ast.ExpressionStatement[];
  const made = statement.expression;
  // Neither part may close the function, or open a comment that hides the other.
  if (program.body.length > 1 || made.type !== "FunctionExpression" || made.body!.start !== bodyStart)
    throw new SyntaxError("Unexpected token '}'");
  const name = made.id?.name ?? "";
  made.id = null;
  return [program, name];
}

export function asRunTimeError(error: unknown): unknown {
  return error instanceof BuildError ? new SyntaxError(error.message) : error;
}
