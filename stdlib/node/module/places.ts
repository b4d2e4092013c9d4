// Where a search for a module may look.
//
// On another machine, the folders where the program was built may be anyone's. So a search that would start there looks
// in the executable, and then on the disk as if the program's files lay beside the executable.
import { process } from "../../host/process/process.ts";
import { Status } from "../fs/stats.ts";
import { dirname, join, relative, resolve } from "../path/functions.ts";
import { findShared, runsInPlace, sharedModules } from "./compiled.ts";
import { disk, executable, statusOf, type Tree } from "./files.ts";
import { packageRootOf, readManifest } from "./manifests.ts";

/** The files that searches have found in the executable. */
const embeddedFiles = new Set<string>();
let buildFolder: string | undefined;
let compiledPackages: Map<string, string> | undefined;

function isWithin(path: string, folder: string): boolean {
  return path === folder || path.startsWith(folder.endsWith("/") ? folder : `${folder}/`);
}

function compiledPaths(): string[] {
  return [...sharedModules().keys()].filter((path) => path[0] === "/");
}

/** The folder that holds the entry's package and every module. */
function findBuildFolder(): string {
  let folder = dirname($programPath());
  for (let above = folder; above !== "/"; above = dirname(above)) {
    if (executable.kindOf(`${above}/package.json`) !== "file") continue;
    folder = above;
    break;
  }
  for (const path of compiledPaths()) while (!isWithin(path, folder)) folder = dirname(folder);
  return folder;
}

/** A program that was built right in such a folder has no claim to all that its user keeps below it. */
function isUsersOwnFolder(path: string, root: string): boolean {
  const { env, getuid } = process() as unknown as { env: Record<string, string | undefined>; getuid(): number };
  if (!["/", "/tmp", "/home", env.TMPDIR, env.HOME].includes(root)) return false;
  const [first, ...below] = relative(root, path).split("/");
  const top = join(root, first);
  return (
    below.length > 0 && first !== "node_modules" && !executable.kindOf(top) && statusOf(top)?.[Status.User] === getuid()
  );
}

/** The user vouches for the folder by working in it, by keeping the executable there, or by naming the path. */
function isVouchedFor(path: string, root: string): boolean {
  const { argv, cwd } = process() as unknown as { argv: string[]; cwd(): string };
  const names = (argument: string): boolean => {
    const named = resolve(String(argument).replace(/^--?[\w-]+=/, ""));
    return isWithin(named, root) && isWithin(path, named);
  };
  if (runsInPlace() || isWithin($executablePath(), root) || isUsersOwnFolder(path, root)) return true;
  return (root !== "/" && isWithin(cwd(), root)) || argv.slice(2).some(names);
}

export function treeOf(file: string): Tree {
  return embeddedFiles.has(file) || findShared(file) || file === $programPath() ? executable : disk;
}

function isBuildPlace(path: string): boolean {
  if (treeOf(path) === executable) return true;
  const root = (buildFolder ??= findBuildFolder());
  return isWithin(path, root) && !isVouchedFor(path, root);
}

/** Adds to the error for a missing module, if there is such a file and it was passed over. */
export function explainRefusal(error: Error, path: string): Error {
  if (path[0] === "/" && isBuildPlace(path) && disk.kindOf(path))
    error.message +=
      "\nCode is not loaded from the folder where this executable was built. Put it beside the executable.";
  return error;
}

/** The executable may stand for the entry, or for the whole project. */
function besideExecutable(path: string): string[] {
  if (runsInPlace()) return [path];
  const [home, entryFolder] = [dirname($executablePath()), dirname($programPath())];
  const root = (buildFolder ??= findBuildFolder());
  if (isWithin(home, root)) return [path];
  const origins = new Set(isWithin(path, entryFolder) ? [entryFolder, root] : [root]);
  return Array.from(origins, (origin) => join(home, relative(origin, path)) + (path.endsWith("/") ? "/" : ""));
}

/** By "name@version", and by name alone: the folders of the packages that were compiled in. */
export function packagesInExecutable(): Map<string, string> {
  if (compiledPackages) return compiledPackages;
  compiledPackages = new Map();
  const roots = [...new Set(compiledPaths().map(packageRootOf))].filter(Boolean);
  for (const root of roots.toSorted((a, b) => b.length - a.length)) {
    const { name, version } = readManifest(executable, root) ?? {};
    if (name) compiledPackages.set(name, root).set(`${name}@${version}`, root);
  }
  return compiledPackages;
}

/** A file of a package that is compiled in, in the same version, stands for that module: there is one instance. */
function compiledTwinOf(file: string): string | undefined {
  const root = packageRootOf(file);
  const { name, version } = (root && readManifest(disk, root)) || {};
  const twin = name && packagesInExecutable().get(`${name}@${version}`);
  return twin && findShared(twin + file.slice(root.length)) ? twin + file.slice(root.length) : undefined;
}

export type Attempt = (tree: Tree, start: string) => string | undefined;

export function searchExecutable(start: string, attempt: Attempt): string | undefined {
  const found = attempt(executable, start);
  if (found) embeddedFiles.add(found);
  return found;
}

function searchDisk(start: string, attempt: Attempt): string | undefined {
  const found = attempt(disk, start);
  return found?.[0] === "/" ? (compiledTwinOf(found) ?? found) : found;
}

/** Runs `attempt` from each place that stands for `start`, until it gives a path. */
export function search(start: string, attempt: Attempt): string | undefined {
  if (!isBuildPlace(start))
    return searchDisk(start, attempt) ?? (executable.kindOf(dirname(start)) && searchExecutable(start, attempt));
  let found = searchExecutable(start, attempt);
  for (const place of besideExecutable(start)) found ??= searchDisk(place, attempt);
  return found;
}
