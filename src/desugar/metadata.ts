// `emitDecoratorMetadata`: decorators that record the declared types, each as the constructor that tsc would name.
import type * as ast from "oxc-parser";
import { constantText } from "../modules/walk.ts";
import type { Declaration, Declarations, Parsed } from "./declarations.ts";
import type { File } from "./file.ts";
import { pathExpression } from "./imports.ts";
import { nameOfKey, Nodes } from "./nodes.ts";

/** A global constructor's name, "undefined", or a name that is looked up at run time. */
type Described = string | { readonly name: ast.TSTypeName; readonly isClass: boolean };

const CONSTRUCTORS: Record<string, string | undefined> = {
  TSArrayType: "Array",
  TSBigIntKeyword: "BigInt",
  TSBooleanKeyword: "Boolean",
  TSConstructorType: "Function",
  TSFunctionType: "Function",
  TSNeverKeyword: "undefined",
  TSNullKeyword: "undefined",
  TSNumberKeyword: "Number",
  TSStringKeyword: "String",
  TSSymbolKeyword: "Symbol",
  TSTemplateLiteralType: "String",
  TSTupleType: "Array",
  TSUndefinedKeyword: "undefined",
  TSVoidKeyword: "undefined",
};
/** How many aliases are followed, since they may be circular. */
const MAX_DEPTH = 20;

function ofLiteral(literal: ast.Node): string {
  if (literal.type === "UnaryExpression") return ofLiteral(literal.argument);
  if (literal.type !== "Literal") return "String";
  return { string: "String", number: "Number", boolean: "Boolean", bigint: "BigInt" }[typeof literal.value as "string"];
}

function keyOf(described: Described): string {
  const spell = (name: ast.TSTypeName): string =>
    name.type === "TSQualifiedName"
      ? `${spell(name.left)}.${name.right.name}`
      : name.type === "Identifier"
        ? name.name
        : "";
  return typeof described === "string" ? described : spell(described.name);
}

function commonOf(all: readonly Described[]): Described {
  return all.every((each) => keyOf(each) === keyOf(all[0])) ? (all[0] ?? "undefined") : "Object";
}

class TypeDescriber {
  constructor(
    private readonly declarations: Declarations,
    private readonly keepsNull: boolean,
  ) {}

  /** Behind an alias, `depth` is above 0, and names are of another scope. */
  describe(type: ast.TSType | undefined, file: Parsed, depth = 0): Described {
    if (!type || depth > MAX_DEPTH) return "Object";
    return CONSTRUCTORS[type.type] ?? this.ofComposite(type, file, depth);
  }

  private ofComposite(type: ast.TSType, file: Parsed, depth: number): Described {
    const inner = (each: ast.TSType): Described => this.describe(each, file, depth);
    const counts = ({ type: kind }: ast.TSType): boolean =>
      kind !== "TSNeverKeyword" && (this.keepsNull || (kind !== "TSNullKeyword" && kind !== "TSUndefinedKeyword"));
    switch (type.type) {
      case "TSLiteralType":
        return ofLiteral(type.literal);
      case "TSTypePredicate":
        return type.asserts ? "undefined" : "Boolean";
      case "TSParenthesizedType":
        return inner(type.typeAnnotation);
      case "TSTypeOperator":
        return type.operator === "readonly" ? inner(type.typeAnnotation) : "Object";
      case "TSUnionType":
        return commonOf(type.types.filter(counts).map(inner));
      case "TSIntersectionType": {
        // A branded primitive is known for one only by its alias.
        const parts = type.types.map(inner);
        return (depth > 0 && parts.find((part) => part === "String" || part === "Number")) || commonOf(parts);
      }
      case "TSConditionalType":
        return commonOf([type.trueType, type.falseType].filter(counts).map(inner));
      case "TSTypeReference":
        return this.ofName(type.typeName, this.declarations.find(type.typeName, file), depth);
      default:
        return "Object";
    }
  }

  private ofName(name: ast.TSTypeName, declaration: Declaration | undefined, depth: number): Described {
    if (!declaration) {
      if (name.type === "Identifier" && /^(?:Readonly)?Array$/.test(name.name)) return "Array";
      return depth > 0 ? "Object" : { name, isClass: false };
    }
    const { node, file, isTypeOnly } = declaration;
    switch (node.type) {
      case "TSTypeAliasDeclaration":
        return this.describe(node.typeAnnotation, file, depth + 1);
      case "TSTypeParameter":
        return this.describe(node.constraint ?? undefined, file, depth + 1);
      case "TSEnumDeclaration": {
        const isNamed = ({ id }: ast.TSEnumMember): boolean =>
          name.type === "TSQualifiedName" && nameOfKey({ key: id, computed: false }) === name.right.name;
        const members = node.body.members.some(isNamed) ? node.body.members.filter(isNamed) : node.body.members;
        const kinds = members.map(({ initializer }) =>
          initializer && constantText(initializer) !== undefined ? "String" : "Number",
        );
        return members.length > 0 ? commonOf(kinds) : "Number";
      }
      case "TSInterfaceDeclaration":
        return node.body.body.some(({ type }) => type === "TSCallSignatureDeclaration") ? "Function" : "Object";
      case "ClassDeclaration":
        return depth > 0 ? "Object" : isTypeOnly ? "Function" : { name, isClass: true };
      default:
        return depth > 0 || isTypeOnly ? "Object" : { name, isClass: false };
    }
  }
}

function typeOfParameter(parameter: ast.Node): ast.TSType | undefined {
  if (parameter.type === "TSParameterProperty") return typeOfParameter(parameter.parameter);
  if (parameter.type === "AssignmentPattern") return typeOfParameter(parameter.left);
  const type = (parameter as { typeAnnotation?: ast.TSTypeAnnotation | null }).typeAnnotation?.typeAnnotation;
  if (parameter.type !== "RestElement") return type;
  return type?.type === "TSArrayType"
    ? type.elementType
    : type?.type === "TSTypeReference"
      ? type.typeArguments?.params[0]
      : undefined;
}

export function parametersOf(method: ast.Function | undefined): ast.ParamPattern[] {
  return (method?.params ?? []).filter((item) => item.type !== "Identifier" || item.name !== "this");
}

/** Makes the decorators for one class. They follow its own, and so are applied before them. */
export class Metadata {
  private readonly describer: TypeDescriber;
  private readonly parsed: Parsed;
  private readonly at: Nodes;

  constructor(
    private readonly node: ast.Class,
    { declarations, options, source }: File,
  ) {
    this.describer = new TypeDescriber(declarations, options?.strictNullChecks ?? options?.strict ?? false);
    this.parsed = declarations.fileAt(source.path)!;
    this.at = new Nodes(node);
  }

  ofConstructor(constructor: ast.Function | undefined): ast.Expression[] {
    return constructor ? [this.parameterTypes(constructor)] : [];
  }

  ofElement(element: ast.MethodDefinition | ast.PropertyDefinition | ast.AccessorProperty): ast.Expression[] {
    if (!("kind" in element)) return [this.entry("type", this.typeOf(element.typeAnnotation?.typeAnnotation))];
    const { value: method } = element;
    if (element.kind === "method") {
      const result = method.returnType?.typeAnnotation;
      const returned = result ? this.typeOf(result) : this.valueOf(method.async ? "Promise" : "undefined");
      return [
        this.entry("type", this.valueOf("Function")),
        this.parameterTypes(method),
        this.entry("returntype", returned),
      ];
    }
    const [getter, setter] = ["get", "set"].map((kind) => this.accessor(element, kind));
    const type = (setter && typeOfParameter(parametersOf(setter)[0])) ?? getter?.returnType?.typeAnnotation;
    return [this.entry("type", this.typeOf(type)), this.parameterTypes(setter ?? method)];
  }

  private accessor(partner: ast.MethodDefinition, kind: string): ast.Function | undefined {
    const isWanted = (each: ast.ClassElement): each is ast.MethodDefinition =>
      each.type === "MethodDefinition" &&
      each.kind === kind &&
      each.static === partner.static &&
      nameOfKey(each) === nameOfKey(partner);
    return this.node.body.body.find(isWanted)?.value;
  }

  private parameterTypes(method: ast.Function): ast.Expression {
    return this.entry(
      "paramtypes",
      this.at.array(parametersOf(method).map((each) => this.typeOf(typeOfParameter(each)))),
    );
  }

  private entry(key: string, value: ast.Expression): ast.Expression {
    return this.at.hook("metadataDecorator", this.at.literal(`design:${key}`), value);
  }

  private typeOf(type: ast.TSType | undefined): ast.Expression {
    return this.valueOf(this.describer.describe(type, this.parsed));
  }

  private valueOf(described: Described): ast.Expression {
    const { at } = this;
    if (typeof described === "string") return described === "undefined" ? at.literal(undefined) : at.name(described);
    const read = at.arrow([], pathExpression(structuredClone(described.name)));
    return at.hook("constructorForMetadata", read, at.literal(described.isClass));
  }
}
