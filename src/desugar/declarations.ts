// Finds the declaration of a type's name, through imports and re-exports. It reads files without loading them into the
// program, since a module that is wanted only for its types must not run.
import type * as ast from "oxc-parser";
import { BuildError, type Source } from "../diagnostics/diagnostic.ts";
import { parseEitherWay } from "../modules/format.ts";
import { readSource } from "../modules/parse.ts";
import { forEachNode } from "../modules/walk.ts";
import { declaredNames, statementsOf, withoutExport } from "./scope.ts";

export interface Parsed {
  readonly source: Source;
  readonly program: ast.Program;
}

export interface Declaration {
  readonly file: Parsed;
  /** A program stands for a module's namespace, or for any export of CommonJS. */
  readonly node: ast.Node;
  /** It was reached through `import type`, so it has no value here. */
  readonly isTypeOnly?: boolean;
}

const TYPES = /^(?:ClassDeclaration|TS(?:Enum|TypeAlias|Interface)Declaration)$/;

function textOf(name: ast.ModuleExportName): string {
  return name.type === "Literal" ? name.value : name.name;
}

/** A name may be declared as a value and as a type. A class is both, and may merge with an interface. */
function declaredAmong(statements: readonly ast.Node[], name: string): ast.Node | undefined {
  const nodes = statements
    .map(withoutExport)
    .filter((node) => node.type !== "Identifier" && declaredNames(node).includes(name));
  return (
    nodes.find(({ type }) => type === "ClassDeclaration") ?? nodes.find(({ type }) => TYPES.test(type)) ?? nodes[0]
  );
}

/** Caches what it reads, so it lasts for one build. */
export class Declarations {
  private readonly files = new Map<string, Parsed | undefined>();

  constructor(private readonly resolve: (specifier: string, from: Source) => string | undefined) {}

  /** As it is written, before any rewriting. */
  fileAt(path: string): Parsed | undefined {
    if (this.files.has(path)) return this.files.get(path);
    try {
      const source = readSource(path);
      this.files.set(path, { source, program: parseEitherWay(source, undefined).program });
    } catch (error) {
      // The loader reports the fault, if the program needs the file.
      if (!(error instanceof BuildError)) throw error;
      this.files.set(path, undefined);
    }
    return this.files.get(path);
  }

  /** Undefined for a global, and for what cannot be found. */
  find(name: ast.TSTypeName, file: Parsed): Declaration | undefined {
    if (name.type === "Identifier") return this.inScope(name, file);
    const outer = name.type === "TSQualifiedName" ? this.find(name.left, file) : undefined;
    if (!outer || name.type !== "TSQualifiedName") return undefined;
    const { node } = outer;
    const member =
      node.type === "TSModuleDeclaration" && node.body && declaredAmong(statementsOf(node.body), name.right.name);
    const inner =
      node.type === "Program" ? this.exported(outer.file, name.right.name) : { ...outer, node: member || node };
    return inner && { ...inner, isTypeOnly: inner.isTypeOnly || outer.isTypeOnly };
  }

  private inScope({ name, start }: ast.IdentifierReference, file: Parsed): Declaration | undefined {
    let found: ast.Node | undefined;
    forEachNode(file.program, (node) => {
      if (node !== file.program && (start < node.start || start >= node.end)) return "skip";
      const parameter = "typeParameters" in node && node.typeParameters?.params.find((each) => each.name.name === name);
      found = parameter || declaredAmong(statementsOf(node), name) || found;
      return undefined;
    });
    return found && this.follow(file, found, name, new Set());
  }

  private follow(file: Parsed, node: ast.Node, local: string, seen: Set<string>): Declaration | undefined {
    if (node.type !== "ImportDeclaration") return { file, node };
    const item = node.specifiers.find((each) => each.local.name === local)!;
    const name =
      item.type === "ImportSpecifier"
        ? textOf(item.imported)
        : item.type === "ImportDefaultSpecifier"
          ? "default"
          : undefined;
    const found = this.imported(file, node.source.value, name, seen);
    const isTypeOnly = node.importKind === "type" || (item.type === "ImportSpecifier" && item.importKind === "type");
    // What has no declaration must not be taken for a global.
    return found ? { ...found, isTypeOnly: found.isTypeOnly || isTypeOnly } : { file, node, isTypeOnly: true };
  }

  private imported(
    from: Parsed,
    specifier: string,
    name: string | undefined,
    seen: Set<string>,
  ): Declaration | undefined {
    const path = this.resolve(specifier, from.source);
    const file = path === undefined ? undefined : this.fileAt(path);
    return file && (name === undefined ? { file, node: file.program } : this.exported(file, name, seen));
  }

  private exported(file: Parsed, name: string, seen = new Set<string>()): Declaration | undefined {
    const { program, source } = file;
    if (program.sourceType !== "module") return { file, node: program };
    if (seen.has(`${source.path} ${name}`)) return undefined;
    seen.add(`${source.path} ${name}`);
    const local = (each: string): Declaration | undefined => {
      const node = declaredAmong(program.body, each);
      return node && this.follow(file, node, each, seen);
    };
    for (const item of program.body) {
      if (item.type === "ExportDefaultDeclaration" && name === "default")
        return item.declaration.type === "Identifier" ? local(item.declaration.name) : { file, node: item.declaration };
      if (item.type === "ExportAllDeclaration" && item.exported && textOf(item.exported) === name)
        return this.imported(file, item.source.value, undefined, seen);
      if (item.type !== "ExportNamedDeclaration") continue;
      if (item.declaration && declaredNames(item.declaration).includes(name)) return local(name);
      const specifier = item.specifiers.find((each) => textOf(each.exported) === name);
      if (!specifier) continue;
      const original = textOf(specifier.local);
      const found = item.source ? this.imported(file, item.source.value, original, seen) : local(original);
      return found && (item.exportKind === "type" || specifier.exportKind === "type")
        ? { ...found, isTypeOnly: true }
        : found;
    }
    for (const item of program.body) {
      const found =
        item.type === "ExportAllDeclaration" && !item.exported && this.imported(file, item.source.value, name, seen);
      if (found) return found;
    }
    return undefined;
  }
}
