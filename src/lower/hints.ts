// Reads type annotations as hints. Nothing is checked: what cannot be read at a glance says nothing.
import type * as ast from "oxc-parser";
import { Kind } from "../../layout/kinds.ts";
import { type Hint, Type } from "../ir/types.ts";

const MAX_DEPTH = 6;

const KEYWORD_TYPES: Partial<Record<ast.TSType["type"], Type>> = {
  TSNumberKeyword: Type.Number,
  TSStringKeyword: Type.String,
  TSTemplateLiteralType: Type.String,
  TSBooleanKeyword: Type.Boolean,
  TSTypePredicate: Type.Boolean,
  TSBigIntKeyword: Type.BigInt,
  TSSymbolKeyword: Type.Symbol,
  TSNullKeyword: Type.Null,
  TSUndefinedKeyword: Type.Undefined,
  TSFunctionType: Type.Function,
  TSTypeLiteral: Type.OtherObject,
  TSTupleType: Type.Array,
};

export class Hints {
  private readonly aliases = new Map<string, ast.TSType>();

  constructor(
    program: ast.Program,
    /** The library's `int` stands for whole numbers. */
    private readonly knowsInt: boolean,
  ) {
    for (const statement of program.body) {
      const declaration = statement.type === "ExportNamedDeclaration" ? statement.declaration : statement;
      if (declaration?.type === "TSTypeAliasDeclaration")
        this.aliases.set(declaration.id.name, declaration.typeAnnotation);
    }
  }

  of(annotation: ast.TSTypeAnnotation | null | undefined, optional = false): Hint | undefined {
    const hint = annotation ? this.read(annotation.typeAnnotation, 0) : undefined;
    return hint && optional ? { ...hint, type: hint.type | Type.Undefined } : hint;
  }

  private read(type: ast.TSType, depth: number): Hint | undefined {
    if (depth > MAX_DEPTH) return undefined;
    switch (type.type) {
      case "TSArrayType":
        return { type: Type.Array, element: this.read(type.elementType, depth + 1) };
      case "TSTypeOperator":
        return type.operator === "readonly" ? this.read(type.typeAnnotation, depth) : undefined;
      case "TSLiteralType":
        return type.literal.type === "Literal" && typeof type.literal.value === "string"
          ? { type: Type.String }
          : undefined;
      case "TSUnionType":
        return this.readUnion(type.types.map((member) => this.read(member, depth + 1)));
      case "TSTypeReference":
        return type.typeName.type === "Identifier"
          ? this.readReference(type.typeName.name, type.typeArguments?.params[0], depth)
          : undefined;
      default: {
        const keyword = KEYWORD_TYPES[type.type];
        return keyword === undefined ? undefined : { type: keyword };
      }
    }
  }

  private readUnion(members: (Hint | undefined)[]): Hint | undefined {
    if (!members.every((member) => member !== undefined)) return undefined;
    const objects = members.filter((member) => member.type & Type.Object);
    return {
      ...(objects.length === 1 ? objects[0] : {}),
      type: members.reduce((all, member) => all | member.type, Type.None),
    };
  }

  private readReference(name: string, argument: ast.TSType | undefined, depth: number): Hint | undefined {
    const alias = this.aliases.get(name);
    if (alias) return this.read(alias, depth + 1);
    if (name === "int" && this.knowsInt) return { type: Type.Int };
    if (name === "Array" || name === "ReadonlyArray")
      return { type: Type.Array, element: argument && this.read(argument, depth + 1) };
    if (name === "Promise") return { type: Type.OtherObject, outcome: argument && this.read(argument, depth + 1) };
    const kind = name === "Buffer" ? Kind.Uint8Array : Kind[name as keyof typeof Kind];
    if (kind >= Kind.Int8Array && kind <= Kind.BigUint64Array) return { type: Type.TypedArray, typedArray: kind };
    // It may be a type parameter or an imported alias, so it counts only if a class has this name.
    return { type: Type.None, className: name };
  }
}
