// The functions of a system library, which is opened when the first of them is called.
//
//   const zlib = bindLibrary("zlib", { deflate: Int, zError: Text });
//
// The build finds these calls, to say what an executable needs and to link it for `--static`. So both arguments must
// be literals. Nothing checks the types of a function's arguments; `$callForeign` says how each is passed.
import { plainError } from "../internal/errors.ts";
import { LIBRARIES, type LibraryName } from "./libraries.ts";

// What a function returns, as in runtime/foreign/call.c.
export const Void = 0;
export const Int = 1;
/** A pointer, a `long` or a `size_t`. */
export const Word = 2;
/** A C string that the caller need not free, or null. */
export const Text = 3;
export const Int64 = 4;
export const Double = 5;

type Results = [void: undefined, int: int, word: int, text: string | undefined, int64: bigint, double: number];
type Returns = typeof Void | typeof Int | typeof Word | typeof Text | typeof Int64 | typeof Double;

export type Argument = number | bigint | boolean | string | null | undefined | Uint8Array | { readonly address: int };

export interface Foreign<Result = int> {
  (...args: Argument[]): Result;
  readonly symbol: ForeignSymbol;
}

const handles = new Map<LibraryName, int>();
const initializers = new Map<LibraryName, () => void>();

function open(library: LibraryName): int {
  let handle = handles.get(library);
  if (handle !== undefined) return handle;
  handle = $openLibrary(LIBRARIES[library].file);
  handles.set(library, handle);
  if (handle !== 0) initializers.get(library)?.();
  return handle;
}

/** `initialize` runs before any other call into the library. */
export function onOpen(library: LibraryName, initialize: () => void): void {
  initializers.set(library, initialize);
}

export function hasLibrary(library: LibraryName): boolean {
  return open(library) !== 0;
}

function requireLibrary(library: LibraryName): int {
  if (hasLibrary(library)) return open(library);
  const { file, purpose, package: name, archivePackage } = LIBRARIES[library];
  const remedy = `Install it (on Debian, the package ${name}), or build with --static where ${archivePackage} is installed`;
  throw plainError("ERR_MISSING_LIBRARY", `Cannot open ${file}, which is needed for ${purpose}. ${remedy}`);
}

export class ForeignSymbol {
  #address: int = 0;

  constructor(
    readonly library: LibraryName,
    readonly name: string,
    readonly returns: Returns,
  ) {}

  /** False if the system's version of the library is too old to have it. */
  get exists(): boolean {
    return (this.#address ||= $findSymbol(requireLibrary(this.library), this.name)) !== 0;
  }

  get address(): int {
    if (this.#address !== 0 || this.exists) return this.#address;
    const message = `This version of ${LIBRARIES[this.library].file} has no ${this.name}, which is needed here`;
    throw plainError("ERR_MISSING_LIBRARY", message);
  }
}

export function bindLibrary<const Table extends Record<string, Returns>>(
  library: LibraryName,
  table: Table,
): { readonly [Name in keyof Table]: Foreign<Results[Table[Name]]> } {
  const bind = ([name, returns]: [string, Returns]): [string, Foreign<unknown>] => {
    const symbol = new ForeignSymbol(library, name, returns);
    const call = (...args: Argument[]): unknown => $callForeign(symbol.address, returns, args);
    call.symbol = symbol;
    return [name, call];
  };
  return Object.fromEntries(Object.entries(table).map(bind)) as never;
}
