// "Did you mean" for a specifier that names nothing.
import { readdirSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";

/** Insertions, deletions, substitutions and swaps of neighbours. */
function editDistance(a: string, b: string): number {
  const rows = [Array.from({ length: b.length + 1 }, (_, j) => j)];
  for (let i = 1; i <= a.length; i++) {
    const row = (rows[i] = [i]);
    for (let j = 1; j <= b.length; j++) {
      row[j] = Math.min(rows[i - 1][j] + 1, row[j - 1] + 1, rows[i - 1][j - 1] + (a[i - 1] === b[j - 1] ? 0 : 1));
      if (i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1]) {
        row[j] = Math.min(row[j], rows[i - 2][j - 2] + 1);
      }
    }
  }
  return rows[a.length][b.length];
}

/** The candidate that `name` is most likely a misspelling of. */
export function closestName(name: string, candidates: Iterable<string>): string | undefined {
  let closest: string | undefined;
  let limit = Math.min(3, Math.floor(name.length / 3)) + 1;
  for (const candidate of candidates) {
    if (candidate === name || Math.abs(candidate.length - name.length) >= limit) continue;
    const distance = editDistance(name.toLowerCase(), candidate.toLowerCase());
    if (distance < limit) [closest, limit] = [candidate, distance];
  }
  return closest;
}

function entriesOf(folder: string): string[] {
  try {
    return readdirSync(folder).sort();
  } catch {
    return [];
  }
}

function withoutExtension(name: string): string {
  return name.replace(/\.(?:[cm]?[jt]sx?|json)$/, "");
}

function nearFile(specifier: string, folder: string): string | undefined {
  const name = basename(specifier);
  const entries = entriesOf(dirname(resolve(folder, specifier)));
  const stem = withoutExtension(name);
  const stems = entries.map(withoutExtension);
  const found = entries[stems.indexOf(stems.includes(stem) ? stem : (closestName(stem, stems) ?? "/"))];
  return found && specifier.slice(0, specifier.lastIndexOf(name)) + found;
}

function nearPackage(specifier: string, folder: string): string | undefined {
  const [, scope = "", name, subpath] = /^(@[^/]*\/)?([^/]*)(.*)$/s.exec(specifier)!;
  const installed: string[] = [];
  for (let at = folder, previous = ""; at !== previous; previous = at, at = dirname(at)) {
    installed.push(...entriesOf(join(at, "node_modules", scope)));
  }
  if (installed.includes(name)) return undefined;
  const found = closestName(name, installed);
  return found && scope + found + subpath;
}

/** Specifiers that may have been meant, best first. They may not resolve either. */
export function nearMisses(specifier: string, folder: string): string[] {
  const guesses = /^[./]/.test(specifier)
    ? [nearFile(specifier, folder)]
    : [`./${specifier}`, nearPackage(specifier, folder)];
  return guesses.filter((guess) => guess !== undefined);
}
