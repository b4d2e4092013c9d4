// What is known of the file that is being rewritten.
import type * as ast from "oxc-parser";
import type { TsconfigCompilerOptions } from "oxc-resolver";
import type { Source } from "../diagnostics/diagnostic.ts";
import type { Declarations } from "./declarations.ts";
import type { Scope } from "./scope.ts";

export class File {
  /** An ES module, as against CommonJS. */
  readonly isModule: boolean;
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
    readonly declarations: Declarations,
  ) {
    this.isModule = program.sourceType === "module";
    this.isStrict = this.isModule || options?.strict === true;
    this.definesFields =
      options?.useDefineForClassFields ?? !/^es(?:[356]|201\d|202[01])$/i.test(options?.target ?? "");
  }

  temporary(): string {
    return `%t${this.temporaryCount++}`;
  }
}
