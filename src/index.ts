export { main } from "./cli/main.ts";
export { BuildError, type Diagnostic } from "./diagnostics/diagnostic.ts";
export { Build, type BuildOptions } from "./driver/build.ts";
export { formatDiagnostic } from "./diagnostics/format.ts";
