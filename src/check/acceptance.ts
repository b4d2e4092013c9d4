// The findings that a project accepts, which its package.json lists as `"ingot": { "accept": ["ID PLACE"] }`.
// The place is a package's name, or a file or a folder from the project's own folder.
import { dirname, relative, resolve } from "node:path";
import { BuildError, type Diagnostic } from "../diagnostics/diagnostic.ts";
import { displayPath } from "../diagnostics/format.ts";
import { readManifest } from "../modules/manifest.ts";
import { packageOf } from "../modules/tsconfig.ts";
import { manifestAbove } from "../modules/nearby-files.ts";

const ENTRY = /^([\w-]+) (.+)$/;

function readEntries(manifest: string): string[] {
  const { accept = [] } = (readManifest(dirname(manifest)).ingot ?? {}) as { accept?: unknown };
  if (Array.isArray(accept) && accept.every((entry) => typeof entry === "string" && ENTRY.test(entry))) return accept;
  throw new BuildError("usage", `"ingot.accept" in ${displayPath(manifest)} must be a list of "ID PLACE"`, {
    suggestion: 'An example is ["missing-function src/debug.ts"].',
  });
}

function packageNameOf(path: string): string {
  return packageOf(path).split("/node_modules/").at(-1)!;
}

export class Acceptance {
  private readonly folder: string;
  private readonly entries: readonly string[];
  private readonly used = new Set<string>();

  constructor(entry: string) {
    const manifest = manifestAbove(entry);
    this.folder = dirname(manifest ?? entry);
    this.entries = manifest ? readEntries(manifest) : [];
  }

  /** The entries that no finding has matched. */
  get unused(): string[] {
    return this.entries.filter((entry) => !this.used.has(entry));
  }

  /** Notes the entries that accept the finding, and tells whether there are any. */
  claim({ id, source }: Diagnostic): boolean {
    const path = source?.path ?? this.folder;
    const matches = this.entries.filter((entry) => {
      const [, accepted, place] = ENTRY.exec(entry)!;
      const isThere = place === packageNameOf(path) || `${path}/`.startsWith(`${resolve(this.folder, place)}/`);
      return accepted === id && isThere;
    });
    for (const entry of matches) this.used.add(entry);
    return matches.length > 0;
  }

  /** The narrowest entry that would accept the finding, whichever way its package is installed. */
  entryFor({ id, source }: Diagnostic): string {
    return `${id} ${source ? packageNameOf(source.path) || relative(this.folder, source.path) : "."}`;
  }
}
