// Reads a profile, and ties it to the program as it now is. Whatever does not fit is left out, with a warning.
import { readFileSync } from "node:fs";
import { Kind } from "../../layout/kinds.ts";
import type { Diagnostic } from "../diagnostics/diagnostic.ts";
import { displayPath } from "../diagnostics/format.ts";
import { remember } from "../ir/remember.ts";
import { type StaticCell, Type } from "../ir/types.ts";
import {
  type Growth,
  type ObjectOrigin,
  type Observations,
  ObservedFunction,
  type ObservedValue,
} from "../predict/observations.ts";
import type { World } from "../predict/world.ts";
import {
  countOf,
  type FunctionEntry,
  type OriginEntry,
  parseProfile,
  parseTypes,
  type ProfileData,
  SIGNS,
  UnreadableProfile,
} from "./format.ts";
import { identify, type Identity, isIngotsFile } from "./identity.ts";
import { type Point, pointsOf } from "./points.ts";
import { builtinCells } from "./recording.ts";

/** A profile is stale once this much of the run was in code that has changed. */
const STALE_SHARE = 0.02;
/** Past this, guessing what is hot does better. */
const USELESS_SHARE = 0.75;
const MAX_NAMES_SHOWN = 3;

type Named = Pick<Identity, "file" | "name" | "hash">;

/** In turn: as it was; renamed or renumbered; in a file that has moved; edited. */
const WAYS_TO_MATCH: readonly ((named: Named) => string)[] = [
  ({ file, name, hash }) => `${file} ${name} ${hash}`,
  ({ file, hash }) => `${file} ${hash}`,
  ({ name, hash }) => `${name} ${hash}`,
  ({ file, name }) => `${file} ${name}`,
];

function match(entries: readonly FunctionEntry[], identities: readonly Identity[]): Map<FunctionEntry, Identity> {
  const matches = new Map<FunctionEntry, Identity>();
  const free = new Set(identities);
  for (const keyOf of WAYS_TO_MATCH) {
    if (matches.size === entries.length) break;
    const candidates = new Map<string, Identity[]>();
    for (const identity of free) remember(candidates, keyOf(identity), () => []).push(identity);
    for (const entry of entries) {
      const found = matches.has(entry) ? undefined : candidates.get(keyOf(entry));
      if (found?.length === 1 && free.delete(found[0])) matches.set(entry, found[0]);
    }
  }
  return matches;
}

function growthOf([seen, usualKeys, mostKeys]: OriginEntry["fields"]): Growth {
  const types = parseTypes(String(seen));
  const isArray = (types & Type.Array) !== 0;
  return {
    type: isArray ? Type.Array : types & Type.Object,
    elements: types & Type.OtherObject ? "value" : types & Type.Fraction ? "double" : "int",
    usualKeys: Number(usualKeys) || 0,
    mostKeys: Number(mostKeys) || 0,
    isTable: String(seen).includes(SIGNS.table),
  };
}

class Binder {
  readonly matches: ReadonlyMap<FunctionEntry, Identity>;
  /** Of the functions that have not changed, by name. */
  private readonly points = new Map<FunctionEntry, Map<string, Point>>();
  private readonly builtins: ReadonlyMap<string, StaticCell>;
  private readonly origins: readonly (ObjectOrigin | undefined)[];
  private readonly values = new Map<string, ObservedValue>();

  constructor(
    private readonly data: ProfileData,
    world: World,
    entry: string,
  ) {
    this.matches = match(data.functions, identify(world.modules, entry));
    for (const [recorded, identity] of this.matches) {
      if (recorded.hash === identity.hash)
        this.points.set(recorded, new Map(pointsOf(identity).map((point) => [point.name, point])));
    }
    this.builtins = new Map(builtinCells(world).map((cell) => [world.labelOf(cell.name), cell]));
    this.origins = data.origins.map((origin) => this.originOf(origin));
  }

  isUnchanged(entry: FunctionEntry): boolean {
    return this.points.has(entry);
  }

  observations(): Observations {
    const ran = [...this.matches].filter(([entry]) => entry.calls > 0);
    const funcs = new Map(ran.map(([entry, identity]) => [identity.func, this.observe(entry, identity)]));
    return {
      funcs,
      work: totalWork(this.data.functions),
      origins: this.origins.filter((origin) => origin !== undefined),
    };
  }

  private originOf({ kind, fields }: OriginEntry): ObjectOrigin | undefined {
    const entry = this.data.functions[Number(kind === "closure" ? fields[0] : fields[3]) - 1];
    const func = this.matches.get(entry)?.func;
    switch (kind) {
      case "closure":
        return func && { is: kind, func };
      case "instance":
        return func && func.info.role !== "method" && func.info.role !== "module"
          ? { is: kind, func, growth: growthOf(fields) }
          : undefined;
      case "literal":
        return { is: kind, keys: fields.slice(3).map(String), growth: growthOf(fields) };
      case "result": {
        const inst = this.points.get(entry)?.get(String(fields[4]))?.inst;
        return inst && { is: kind, inst, growth: growthOf(fields) };
      }
      case "builtin": {
        const cell = this.builtins.get(String(fields[0]));
        return cell && { is: kind, cell };
      }
      case "typed": {
        const typed = Kind[fields[0] as keyof typeof Kind];
        return typed >= Kind.Int8Array && typed <= Kind.BigUint64Array ? { is: kind, kind: typed } : undefined;
      }
      default:
        return undefined;
    }
  }

  private valueOf(seen: string): ObservedValue {
    const listed = Array.from(seen.matchAll(/\d+/g), ([number]) => this.origins[Number(number) - 1]);
    return {
      type: parseTypes(seen),
      origins: listed.filter((origin) => origin !== undefined),
      otherOrigins: seen.includes(SIGNS.manyOrigins) ? "many" : listed.includes(undefined) ? "stale" : "none",
      hasUnusualArrays: seen.includes(SIGNS.unusualArrays),
    };
  }

  private observe(entry: FunctionEntry, { func }: Identity): ObservedFunction {
    const observed = new ObservedFunction(func, countOf(entry.calls), countOf(entry.work));
    for (const [name, seen] of entry.points) {
      const { inst, watches } = this.points.get(entry)?.get(name) ?? {};
      if (watches === "value") {
        observed.values.set(
          inst!,
          remember(this.values, seen, () => this.valueOf(seen)),
        );
      } else if (watches === "index") {
        const wasHole = (parseTypes(seen) & Type.Hole) !== 0;
        observed.indices.set(inst!, { wasHole, wasOutOfBounds: seen.includes(SIGNS.outOfBounds) });
      } else if (watches === "branch") {
        const [, whenTrue, whenFalse] = /^(\d+)\/(\d+)/.exec(seen) ?? [];
        if (whenTrue) observed.branches.set(inst!, [countOf(Number(whenTrue)), countOf(Number(whenFalse))]);
      }
    }
    return observed;
  }
}

function readText(path: string): string {
  try {
    return readFileSync(path, "utf8");
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw new UnreadableProfile(code === "ENOENT" ? "does not exist" : `cannot be read (${code})`);
  }
}

function totalWork(entries: readonly FunctionEntry[]): number {
  return entries.reduce((sum, { work }) => sum + countOf(work), 0);
}

/** Undefined if the profile is of no use. */
export function loadProfile(
  path: string,
  world: World,
  entry: string,
  onWarning: (warning: Diagnostic) => void = () => {},
): Observations | undefined {
  const warn = (id: string, problem: string, notes?: string[]): undefined => {
    const message = `The profile ${displayPath(path)} ${problem}`;
    onWarning({ severity: "warning", id, message, notes, suggestion: 'Record it again with "ingot profile".' });
  };
  let data: ProfileData;
  try {
    data = parseProfile(readText(path));
  } catch (error) {
    if (!(error instanceof UnreadableProfile)) throw error;
    return warn("unreadable-profile", `${error.message}, so it is ignored`);
  }

  const binder = new Binder(data, world, entry);
  // ingot's own modules change with its releases, which is no fault of the profile's.
  const own = data.functions.filter(({ file, calls }) => calls > 0 && !isIngotsFile(file));
  const changed = own.filter((each) => !binder.isUnchanged(each)).toSorted((a, b) => b.work - a.work);
  if (!own.some((each) => binder.matches.has(each)))
    return warn("foreign-profile", "was recorded from another program, so it is ignored");
  const share = totalWork(changed) / totalWork(own);
  if (share > STALE_SHARE) {
    const notes = changed
      .slice(0, MAX_NAMES_SHOWN)
      .map(({ name, file }) => `${name} in ${file} has changed, or is gone.`);
    warn("stale-profile", `is out of date: ${Math.round(share * 100)}% of its run was in code that has changed`, notes);
  }
  return share > USELESS_SHARE ? undefined : binder.observations();
}
