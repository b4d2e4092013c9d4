// JSX, as calls to a factory (the classic runtime) or to the functions of `jsx-runtime` (the automatic one).
import { characterEntitiesHtml4 } from "character-entities-html4";
import type * as ast from "oxc-parser";
import type { File } from "./file.ts";
import { Nodes } from "./nodes.ts";

type Element = ast.JSXElement | ast.JSXFragment;

const ENTITIES = new Map([...Object.entries(characterEntitiesHtml4), ["apos", "'"]]);

function decodeEntities(text: string): string {
  return text.replace(/&(?:#(\d+|x[\da-fA-F]+)|(\w+));/g, (whole, digits: string | undefined, name: string) => {
    if (digits === undefined) return ENTITIES.get(name) ?? whole;
    const code = Number(`0${digits}`);
    return code <= 0x10ffff ? String.fromCodePoint(code) : whole;
  });
}

/** White space that includes a line break becomes one space between words, and nothing at either end. */
function cleanText(text: string): string {
  const lines = text.split(/[\n\r\u2028\u2029]/).map((line, index, { length }) => {
    const started = index === 0 ? line : line.trimStart();
    return index === length - 1 ? started : started.trimEnd();
  });
  return decodeEntities(lines.filter(Boolean).join(" "));
}

function childrenOf(node: Element): ast.Argument[] {
  return node.children.flatMap((child): ast.Argument[] => {
    const at = new Nodes(child);
    if (child.type === "JSXText") return cleanText(child.value) ? [at.literal(cleanText(child.value))] : [];
    if (child.type === "JSXSpreadChild")
      return [at.make<ast.SpreadElement>("SpreadElement", { argument: child.expression })];
    if (child.type !== "JSXExpressionContainer") return [child];
    return child.expression.type === "JSXEmptyExpression" ? [] : [child.expression];
  });
}

function spelling(name: ast.JSXAttributeName): string {
  return name.type === "JSXIdentifier" ? name.name : `${name.namespace.name}:${name.name.name}`;
}

function reference(at: Nodes, dottedName: string): ast.Expression {
  const [first, ...rest] = dottedName.split(".");
  return rest.reduce<ast.Expression>(
    (object, name) => at.member(object, name),
    first === "this" ? at.this() : at.name(first),
  );
}

function dottedName(name: ast.JSXElementName): string {
  return name.type === "JSXMemberExpression" ? `${dottedName(name.object)}.${name.property.name}` : spelling(name);
}

function tagOf(name: ast.JSXElementName): ast.Expression {
  const at = new Nodes(name);
  const text = dottedName(name);
  const isIntrinsic = name.type !== "JSXMemberExpression" && text !== "this" && /^[a-z]|[-:]/.test(text);
  return isIntrinsic ? at.literal(text) : reference(at, text);
}

function attributeValue(attribute: ast.JSXAttribute): ast.Expression {
  const { value } = attribute;
  if (value?.type === "JSXExpressionContainer") return value.expression as ast.Expression;
  if (value && value.type !== "Literal") return value;
  return new Nodes(attribute).literal(value ? decodeEntities(value.value) : true);
}

function propertyOf(attribute: ast.JSXAttributeItem): ast.ObjectPropertyKind {
  const at = new Nodes(attribute);
  return attribute.type === "JSXAttribute"
    ? at.property(spelling(attribute.name), attributeValue(attribute))
    : at.make<ast.SpreadElement>("SpreadElement", { argument: attribute.argument });
}

function isKey(attribute: ast.JSXAttributeItem): attribute is ast.JSXAttribute {
  return attribute.type === "JSXAttribute" && spelling(attribute.name) === "key";
}

/** No program can spell it, and a call to it is not taken for a hook. */
function localName(imported: string): string {
  return `${imported}%`;
}

export class Jsx {
  private readonly isAutomatic: boolean;
  private readonly isDevelopment: boolean;
  private readonly factory: string;
  private readonly fragment: string;
  private readonly package: string;
  /** The automatic runtime's functions that are used. */
  private readonly imported = new Set<string>();

  constructor(private readonly file: File) {
    const { options, source } = file;
    const pragma = (name: string): string | undefined =>
      new RegExp(String.raw`(?://|/\*|^\s*\*).*?@${name}[ \t]+([^\s*]+)`, "m").exec(source.text)?.[1];
    const mode = options?.jsx?.toLowerCase() ?? "";
    const runtime = pragma("jsxRuntime");
    this.isAutomatic = runtime ? runtime === "automatic" : mode.startsWith("react-jsx");
    this.isDevelopment = mode === "react-jsxdev";
    this.factory = pragma("jsx") ?? options?.jsxFactory ?? "React.createElement";
    this.fragment = pragma("jsxFrag") ?? options?.jsxFragmentFactory ?? "React.Fragment";
    this.package = pragma("jsxImportSource") ?? options?.jsxImportSource ?? "react";
  }

  /** Elements among the arguments are left for the caller. */
  rewrite(node: Element): ast.Expression {
    const at = new Nodes(node);
    const attributes = node.type === "JSXElement" ? node.openingElement.attributes : [];
    const children = childrenOf(node);
    const tag =
      node.type === "JSXElement" ? tagOf(node.openingElement.name) : this.helper(at, "Fragment", this.fragment);
    const firstSpread = attributes.findIndex(({ type }) => type === "JSXSpreadAttribute");
    // The automatic runtime takes the key apart from the properties, so it cannot have one override a spread.
    if (!this.isAutomatic || (firstSpread >= 0 && attributes.findLastIndex(isKey) > firstSpread)) {
      const properties = attributes.length > 0 ? at.object(attributes.map(propertyOf)) : at.literal(null);
      return at.call(this.helper(at, "createElement", this.factory), [tag, properties, ...children]);
    }

    const properties = attributes.filter((attribute) => !isKey(attribute)).map(propertyOf);
    const isList = children.length > 1 || children[0]?.type === "SpreadElement";
    if (children.length > 0)
      properties.push(at.property("children", isList ? at.array(children) : (children[0] as ast.Expression)));
    const key = attributes.findLast(isKey);
    const args = [tag, at.object(properties), key ? attributeValue(key) : at.literal(undefined)];
    if (this.isDevelopment)
      return at.call(this.helper(at, "jsxDEV"), [...args, at.literal(isList), this.placeOf(node)]);
    return at.call(this.helper(at, isList ? "jsxs" : "jsx"), key ? args : args.slice(0, 2));
  }

  /** The statements that load the automatic runtime. */
  imports(program: ast.Program): ast.Node[] {
    const at = new Nodes({ start: program.start, end: program.start });
    const runtime = `${this.package}/jsx-${this.isDevelopment ? "dev-" : ""}runtime`;
    return [...this.imported].map((name) => {
      const local = localName(name);
      const from = name === "createElement" ? this.package : runtime;
      if (this.file.isModule) return at.import(from, [[name, local]]);
      return at.declare("const", local, at.member(at.call(at.name("require"), [at.literal(from)]), name));
    });
  }

  private helper(at: Nodes, name: string, classicName = ""): ast.Expression {
    if (!this.isAutomatic) return reference(at, classicName);
    this.imported.add(name);
    return at.name(localName(name));
  }

  private placeOf(node: Element): ast.Expression {
    const at = new Nodes(node);
    const { path, text } = this.file.source;
    const lines = text.slice(0, node.start).split("\n");
    const place = { fileName: path, lineNumber: lines.length, columnNumber: lines.at(-1)!.length + 1 };
    return at.object(Object.entries(place).map(([name, value]) => at.property(name, at.literal(value))));
  }
}
