// Building from a script.
import { asDiagnostic, BuildError, type Diagnostic } from "./diagnostics/diagnostic.ts";
import { Build } from "./driver/build.ts";
import type { Options } from "./options.ts";

export { BuildError, type Diagnostic } from "./diagnostics/diagnostic.ts";
export { formatDiagnostic } from "./diagnostics/format.ts";
export type { Backend, Options, Progress, Target } from "./options.ts";

export interface BuildResult {
  readonly warnings: readonly Diagnostic[];
  /** The paths of the modules and embedded files that went in. */
  readonly sources: readonly string[];
}

/** Writes an executable to `output`. A fault in the program or the machine rejects with a `BuildError`. */
export async function build(options: Options & { readonly output: string }): Promise<BuildResult> {
  const warnings: Diagnostic[] = [];
  const onWarning = (warning: Diagnostic): void => {
    warnings.push(warning);
    options.onWarning?.(warning);
  };
  try {
    const started = await Build.start({ ...options, onWarning });
    await started.writeExecutable(options.output);
    return { warnings, sources: started.sources };
  } catch (error) {
    const { id, message, ...details } = asDiagnostic(error);
    throw new BuildError(id, message, details);
  }
}
