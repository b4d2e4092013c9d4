// A class while its TypeScript features are rewritten.
import type * as ast from "oxc-parser";
import { isTypeOnly } from "../modules/records.ts";
import type { File } from "./file.ts";
import { type Keyed, nameOfKey, Nodes } from "./nodes.ts";

export class ClassEdit {
  readonly at: Nodes;
  /** Statements that run before and after the class is defined. */
  readonly before: ast.Node[] = [];
  readonly after: ast.Node[] = [];
  /** A decorator may replace the class, so its name must be a variable that the body shares. */
  isReplaceable = false;
  /** Expressions that must run in their turn among the computed keys, and wait for the next one. */
  private pending: ast.Expression[] = [];

  constructor(
    readonly node: ast.Class,
    /** The variable that holds the class. */
    readonly binding: string,
    readonly file: File,
  ) {
    this.at = new Nodes(node);
  }

  get elements(): ast.ClassElement[] {
    return this.node.body.body;
  }

  declareTemporary(value: ast.Expression | null = null): string {
    const name = this.file.temporary();
    this.before.push(this.at.declare(value ? "const" : "let", name, value));
    return name;
  }

  /** Runs the expression where the element that is being replaced stands. */
  evaluate(expression: ast.Expression): void {
    this.pending.push(expression);
  }

  /** Evaluates a computed key once, and gives a form of it that can be repeated. */
  stableKey(element: Keyed): Keyed {
    if (nameOfKey(element) !== undefined) return { key: element.key, computed: false };
    const at = new Nodes(element.key);
    const name = this.declareTemporary();
    this.evaluate(at.assign(at.name(name), at.hook("toPropertyKey", element.key as ast.Expression)));
    return { key: at.name(name), computed: true };
  }

  /** A stable key as a value. */
  keyValue(element: Keyed): ast.Expression {
    const name = nameOfKey(element);
    return name === undefined ? ({ ...element.key } as ast.Expression) : this.at.literal(name);
  }

  replaceElements(replace: (element: ast.ClassElement) => ast.ClassElement[]): void {
    const { at } = this;
    const attachPending = (element: ast.ClassElement): ast.ClassElement => {
      const isEvaluated = "computed" in element && element.computed && !isTypeOnly(element);
      if (!isEvaluated || this.pending.length === 0) return element;
      element.key = at.sequence([...this.pending.splice(0), element.key as ast.Expression]);
      return element;
    };
    const elements = this.elements.flatMap((element) => replace(element).map(attachPending));
    // What is left over becomes the key of a method that no program can see.
    const carrier = at.method({ key: at.hook("hiddenKey"), computed: true }, true, "method", []);
    this.node.body.body = this.pending.length > 0 ? [...elements, attachPending(carrier)] : elements;
  }
}

export function constructorOf(node: ast.Class): ast.MethodDefinition | undefined {
  return node.body.body.find(
    (element): element is ast.MethodDefinition =>
      element.type === "MethodDefinition" && element.kind === "constructor" && element.value.body !== null,
  );
}
