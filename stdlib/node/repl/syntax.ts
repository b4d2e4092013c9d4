// What the REPL must know of its input before it runs it.
import { type AnyNode, parse, type Pattern, type Program } from "acorn";

export function tryParse(code: string): Program | SyntaxError {
  try {
    return parse(code, { ecmaVersion: "latest", allowAwaitOutsideFunction: true });
  } catch (error) {
    return error as SyntaxError;
  }
}

export function isValidSyntax(code: string): boolean {
  return [code, `_=${code}`].some((text) => !(tryParse(text) instanceof Error));
}

/** Whether more lines could mend it. */
export function isUnfinished(code: string): boolean {
  if (/^\s*\{/.test(code) && isUnfinished(`(${code}`)) return true;
  const error = tryParse(code);
  if (!(error instanceof Error)) return false;
  if (error.message.startsWith("Unterminated string")) return /\\\r?\n$/.test(code);
  return (
    /^Unterminated (?:template|comment)/.test(error.message) || (error as unknown as { pos: int }).pos >= code.length
  );
}

/** The node and all inside it, but for the contents of functions. */
export function* nodesIn(node: AnyNode): Generator<AnyNode> {
  yield node;
  if (node.type.includes("Function")) return;
  for (const child of Object.values(node).flat()) if (typeof child?.type === "string") yield* nodesIn(child);
}

function namesIn(pattern: Pattern | null): string[] {
  switch (pattern?.type) {
    case "Identifier":
      return [pattern.name];
    case "ObjectPattern":
      return pattern.properties.flatMap((each) => namesIn(each.type === "RestElement" ? each : each.value));
    case "ArrayPattern":
      return pattern.elements.flatMap(namesIn);
    case "RestElement":
      return namesIn(pattern.argument);
    case "AssignmentPattern":
      return namesIn(pattern.left);
    default:
      return [];
  }
}

/**
 * For code with an `await` at its top: a script that gives a promise of `{ value }`. The statements move into an async
 * function, and the declarations stay outside it, so that later input sees them.
 */
export function wrapAwaiting(code: string): string | undefined {
  const program = code.includes("await") ? tryParse(code) : undefined;
  if (!program || program instanceof Error) return undefined;
  const nodes = [...nodesIn(program)];
  if (!nodes.some((node) => node.type === "AwaitExpression" || (node.type === "ForOfStatement" && node.await)))
    return undefined;
  const textOf = ({ start, end }: AnyNode): string => code.slice(start, end);
  const outside: string[] = [];
  const inside = program.body.map((node, index) => {
    if (node.type === "FunctionDeclaration") {
      outside.push(textOf(node));
      return "";
    }
    if (node.type === "ClassDeclaration") {
      outside.push(`let ${node.id.name};`);
      return `${node.id.name} = ${textOf(node)};`;
    }
    if (node.type === "VariableDeclaration") {
      outside.push(`${node.kind === "var" ? "var" : "let"} ${node.declarations.flatMap(({ id }) => namesIn(id))};`);
      return node.declarations.map((each) => (each.init ? `(${textOf(each)});` : "")).join("");
    }
    const isResult = node.type === "ExpressionStatement" && index === program.body.length - 1;
    return isResult ? `return { value: (${textOf(node.expression)}) };` : `${textOf(node)};`;
  });
  return `${outside.join(" ")} (async () => { ${inside.join(" ")} })()`;
}
