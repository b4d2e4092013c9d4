// From a specifier to a file, by Node's rules. A path that starts "node:" is one of Node's modules.
import { searchPaths } from "../../es/module/commonjs.ts";
import { plainError } from "../internal/errors.ts";
import { dirname, join, resolve } from "../path/functions.ts";
import { isBuiltin } from "./builtins.ts";
import { executable, type Tree } from "./files.ts";
import {
  type Condition,
  readManifest,
  resolveExport,
  resolveOwnImport,
  scopeOf,
  splitPackageSpecifier,
} from "./manifests.ts";
import { packagesInExecutable, search, searchExecutable } from "./places.ts";

const MAIN_EXTENSIONS = [".js", ".json", ".node"];

export function isRelative(specifier: string): boolean {
  return /^\.\.?(?:\/|$)/.test(specifier);
}

/** One specifier, as `require` or `import` follows it. */
export class Resolution {
  constructor(
    private readonly specifier: string,
    private readonly condition: Condition,
    /** What `require` tries after a path. */
    private readonly extensions: readonly string[] = MAIN_EXTENSIONS,
  ) {}

  /** `from` is the asking file, which need not exist. */
  from(file: string): string | undefined {
    const { specifier } = this;
    if (specifier[0] === "/") return search(specifier, (tree, path) => this.atPath(tree, path));
    if (isRelative(specifier)) return search(file, (tree, start) => this.atPath(tree, this.joined(dirname(start))));
    return this.inOwnPackage(file) ?? search(file, (tree, start) => this.inFolders(tree, searchPaths(dirname(start))));
  }

  /** By the "imports" or the "exports" of the package that the file is in. */
  inOwnPackage(file: string): string | undefined {
    return search(file, (tree, start) => {
      const { folder, manifest } = scopeOf(tree, start) ?? {};
      if (this.specifier[0] === "#" && manifest?.imports !== undefined)
        return this.followOwnImport(tree, folder!, manifest.imports);
      const [name, subpath] = splitPackageSpecifier(this.specifier) ?? [];
      if (name === undefined || manifest?.name !== name || manifest.exports === undefined) return undefined;
      return this.asFile(tree, resolveExport(folder!, manifest.exports, subpath!, this.condition));
    });
  }

  /** In the folders that a program has named, such as `module.paths`. */
  inNamedFolders(folders: readonly string[]): string | undefined {
    let found: string | undefined;
    for (const folder of folders) found ??= search(resolve(folder), (tree, start) => this.inFolders(tree, [start]));
    return found;
  }

  /** The last resort for a package: one of that name that was compiled in. */
  inExecutable(): string | undefined {
    const [name, subpath] = splitPackageSpecifier(this.specifier) ?? [];
    const root = name && packagesInExecutable().get(name);
    return root ? searchExecutable(root, () => this.inPackage(executable, root, subpath!)) : undefined;
  }

  private followOwnImport(tree: Tree, folder: string, imports: unknown): string | undefined {
    const target = resolveOwnImport(folder, imports, this.specifier, this.condition);
    if (isBuiltin(target)) return target.replace(/^(?:node:)?/, "node:");
    if (target[0] === "/") return this.asFile(tree, target);
    return new Resolution(target, this.condition).inFolders(tree, searchPaths(folder));
  }

  /** A specifier that ends as a folder's name does can be no file. */
  private joined(folder: string): string {
    return resolve(folder, this.specifier) + (/(?:^|\/)\.{0,2}$/.test(this.specifier) ? "/" : "");
  }

  private inFolders(tree: Tree, folders: readonly string[]): string | undefined {
    const [name, subpath] = splitPackageSpecifier(this.specifier) ?? [];
    for (const folder of folders) {
      const root = name === undefined ? undefined : join(folder, name);
      const isPackage = root !== undefined && tree.kindOf(root) === "folder";
      // `import` takes the first package of that name, whether or not it has the file.
      if (isPackage && (this.condition === "import" || readManifest(tree, root)?.exports !== undefined))
        return this.inPackage(tree, root, subpath!);
      const found = this.condition === "require" ? this.atPath(tree, this.joined(folder)) : undefined;
      if (found) return found;
    }
    return undefined;
  }

  private inPackage(tree: Tree, root: string, subpath: string): string | undefined {
    const exports = readManifest(tree, root)?.exports;
    if (exports !== undefined) return this.asFile(tree, resolveExport(root, exports, subpath, this.condition));
    return subpath === "." ? this.asFolder(tree, root) : this.atPath(tree, join(root, subpath));
  }

  private asFile(tree: Tree, path: string): string | undefined {
    return tree.kindOf(path) === "file" ? tree.realPath(path) : undefined;
  }

  private withExtensions(tree: Tree, path: string): string | undefined {
    let found: string | undefined;
    for (const extension of this.extensions) found ??= this.asFile(tree, path + extension);
    return found;
  }

  private asFolder(tree: Tree, folder: string): string | undefined {
    const index = (of: string): string | undefined => this.withExtensions(tree, join(of, "index"));
    const named = readManifest(tree, folder)?.main;
    if (typeof named !== "string" || named === "") return index(folder);
    const main = resolve(folder, named);
    const found = this.asFile(tree, main) ?? this.withExtensions(tree, main) ?? index(main) ?? index(folder);
    if (found || tree === executable || this.condition === "import") return found;
    const message = `Cannot find module '${main}'. Please verify that the package.json has a valid "main" entry`;
    throw Object.assign(plainError("MODULE_NOT_FOUND", message), {
      path: join(folder, "package.json"),
      requestPath: this.specifier,
    });
  }

  private atPath(tree: Tree, given: string): string | undefined {
    const path = resolve(given);
    const isFolder = (): boolean => tree.kindOf(path) === "folder";
    if (this.condition === "import") {
      if (!isFolder()) return this.asFile(tree, path);
      throw plainError(
        "ERR_UNSUPPORTED_DIR_IMPORT",
        `Directory import '${given}' is not supported resolving ES modules`,
      );
    }
    const file = given.endsWith("/") ? undefined : (this.asFile(tree, path) ?? this.withExtensions(tree, path));
    return file ?? (isFolder() ? this.asFolder(tree, path) : undefined);
  }
}
