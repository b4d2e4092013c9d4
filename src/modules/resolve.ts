import { dirname } from "node:path";
import { ResolverFactory } from "oxc-resolver";
import { BuildError, type Source, type Span } from "../diagnostics/diagnostic.ts";
import { displayPath } from "../diagnostics/format.ts";

export class Resolver {
  private readonly resolver = new ResolverFactory({
    conditionNames: ["node", "import", "default"],
    extensions: [".ts", ".tsx", ".js", ".jsx", ".mjs", ".json"],
    extensionAlias: { ".js": [".js", ".ts", ".tsx"], ".mjs": [".mjs", ".mts"], ".cjs": [".cjs", ".cts"] },
  });

  resolve(specifier: string, source: Source, span: Span): string {
    const folder = dirname(source.path);
    const { path } = this.resolver.sync(folder, specifier);
    if (path) return path;
    const isPackage = !/^[./]/.test(specifier);
    throw new BuildError("unresolved-import", `Cannot find "${specifier}"`, {
      source,
      span,
      notes: [`Looked ${isPackage ? "in node_modules, from" : "from"} ${displayPath(folder) || "the current folder"}.`],
      suggestion: isPackage ? "Is the package installed?" : undefined,
    });
  }
}
