// The file to start from, and what to call the executable.
import { existsSync, statSync } from "node:fs";
import { basename, join, parse, resolve } from "node:path";
import { BuildError } from "../diagnostics/diagnostic.ts";
import { displayPath } from "../diagnostics/format.ts";
import { type Manifest, readManifest } from "../modules/manifest.ts";
import { nearMisses } from "../modules/near-miss.ts";
import { Resolver } from "../modules/resolve.ts";

export interface Entry {
  readonly path: string;
  readonly name: string;
}

function noEntry(message: string, suggestion: string): BuildError {
  return new BuildError("no-entry", message, { suggestion });
}

/** The paths that a manifest offers, best first, each with the name that it gives the program. */
function candidates({ name, source, bin, main }: Manifest, folder: string): Entry[] {
  const own = basename(typeof name === "string" ? name : resolve(folder));
  const commands = bin && typeof bin === "object" ? Object.entries(bin) : [[own, bin]];
  const chosen = commands.length > 1 ? commands.filter(([command]) => command === own) : commands;
  if (commands.length > 1 && chosen.length === 0 && typeof source !== "string") {
    const paths = commands.map(([, path]) => path).join(", ");
    throw noEntry("package.json has several commands", `Name the one to build: ${paths}`);
  }
  return [[chosen[0]?.[0] ?? own, source], ...chosen, [own, main]].flatMap(([command, path]) =>
    typeof path === "string" ? { path, name: basename(String(command)) } : [],
  );
}

function entryOfProject(folder: string): Entry {
  const manifest = resolve(folder, "package.json");
  const advice = 'Name the file to start from, as in "ingot build src/main.ts".';
  if (!existsSync(manifest)) throw noEntry(`No entry file was named, and there is no ${displayPath(manifest)}`, advice);
  const [first] = candidates(readManifest(folder), folder);
  if (!first) throw noEntry(`${displayPath(manifest)} has no "source", "bin" or "main"`, advice);
  const path = new Resolver().tryResolve(resolve(folder, first.path), { path: manifest, text: "" }, "require");
  if (!path) throw noEntry(`${displayPath(manifest)} names ${first.path}, which does not exist`, advice);
  return { ...first, path };
}

export function findEntry(named = "."): Entry {
  if (existsSync(named))
    return statSync(named).isDirectory() ? entryOfProject(named) : { path: named, name: parse(named).name };
  const [meant] = nearMisses(resolve(named), ".");
  const suggestion = meant && `Did you mean "${join(parse(named).dir, basename(meant))}"?`;
  throw new BuildError("unreadable-file", `Cannot read ${named}: no such file`, { suggestion });
}
