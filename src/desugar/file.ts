// What is known of the file that is being rewritten.
import type * as ast from "oxc-parser";
import type { TsconfigCompilerOptions } from "oxc-resolver";
import type { Source } from "../diagnostics/diagnostic.ts";
import type { Scope } from "./scope.ts";

function isModuleSyntax(statement: ast.Node): boolean {
  return /^(?:Import|Export\w+)Declaration$/.test(statement.type);
}

export class File {
  /** Without `import` or `export`, it may be CommonJS. */
  readonly hasModuleSyntax: boolean;
  readonly isStrict: boolean;
  /** Whether a field is defined, as the language has it, or assigned, as TypeScript once did. */
  readonly definesFields: boolean;
  /** The scope inside each enum and namespace that exists at run time. */
  readonly bodies = new Map<ast.Node, Scope>();
  private temporaryCount = 0;

  constructor(
    program: ast.Program,
    readonly source: Source,
    readonly options: TsconfigCompilerOptions | undefined,
  ) {
    this.hasModuleSyntax = program.body.some(isModuleSyntax);
    this.isStrict = this.hasModuleSyntax || options?.strict === true;
    this.definesFields =
      options?.useDefineForClassFields ?? !/^es(?:[356]|201\d|202[01])$/i.test(options?.target ?? "");
  }

  temporary(): string {
    return `%t${this.temporaryCount++}`;
  }
}
