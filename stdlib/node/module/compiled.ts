// The modules that were compiled with the program, by the paths that they have at run time.
import { linkedPart } from "../../es/module/parts.ts";
import type { ModuleRecord } from "../../es/module/record.ts";

export interface SharedModule {
  readonly record: () => ModuleRecord;
  /** Undefined for CommonJS and JSON, and for an ES module that has kept only the exports that the program uses. */
  readonly namespace: (() => Indexable) | undefined;
  /** The exports that may be assigned again. */
  readonly variableExports: readonly string[];
}

/** Whether the executable runs where it was built. Then, for each module, its path and the fields above. */
type SharedModules = readonly [runsInPlace: boolean, ...unknown[]];
const ROW_LENGTH = 4;

let shared: { runsInPlace: boolean; modules: Map<string, SharedModule> } | undefined;

function readList(): NonNullable<typeof shared> {
  const list = (linkedPart(".sharedModules") as SharedModules | undefined) ?? [false];
  const modules = new Map<string, SharedModule>();
  for (let at = 1; at < list.length; at += ROW_LENGTH) {
    const [path, record, namespace, variables] = list.slice(at, at + ROW_LENGTH) as [
      string,
      SharedModule["record"],
      SharedModule["namespace"],
      string,
    ];
    modules.set(path, { record, namespace, variableExports: variables ? variables.split(" ") : [] });
  }
  return { runsInPlace: list[0], modules };
}

export const sharedModules = (): Map<string, SharedModule> => (shared ??= readList()).modules;
export const findShared = (path: string): SharedModule | undefined => sharedModules().get(path);
export const runsInPlace = (): boolean => (shared ??= readList()).runsInPlace;
