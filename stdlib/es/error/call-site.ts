// The frames of a stack trace, as `Error.prepareStackTrace` is given them.
import { Attr, CodeFlag } from "../../../layout/kinds.ts";
import { isObject } from "../operations.ts";
import { typeError } from "./create.ts";

const positionKey = $newSymbol("position", true);
/** A position in code that was compiled at run time lasts as long as its trace. */
const traceKey = $newSymbol("trace", true);

export function createCallSites(trace: StackTrace): object[] {
  const positions = $tracePositions(trace);
  const sites: object[] = [];
  for (let i = 0; i < positions.length; i++) {
    const site = $createObject(CallSitePrototype);
    $defineData(site, positionKey, positions[i], Attr.None);
    $defineData(site, traceKey, trace, Attr.None);
    $append(sites, site);
  }
  return sites;
}

function positionOf(site: unknown): SourcePosition {
  if (isObject(site) && $hasOwn(site, positionKey)) return site[positionKey] as SourcePosition;
  throw typeError("CallSite method expects CallSite as receiver");
}

function isConstruction(position: SourcePosition): boolean {
  return ($positionCodeFlags(position) & CodeFlag.ClassConstructor) !== 0;
}

/** A frame records no receiver and no closure, so those questions have fixed answers. */
const CallSitePrototype: object = $builtinObject({
  properties: {
    constructor: () => CallSiteConstructor,
    getColumnNumber(this: unknown): int {
      return $positionColumn(positionOf(this), false);
    },
    getEnclosingColumnNumber(this: unknown): int {
      return $positionColumn(positionOf(this), true);
    },
    getEnclosingLineNumber(this: unknown): int {
      return $positionLine(positionOf(this), true);
    },
    getEvalOrigin(): void {},
    getFileName(this: unknown): string {
      return $positionPath(positionOf(this));
    },
    getFunction(): void {},
    getFunctionName(this: unknown): string | null {
      return $positionFunctionName(positionOf(this)) || null;
    },
    getLineNumber(this: unknown): int {
      return $positionLine(positionOf(this), false);
    },
    getMethodName(): null {
      return null;
    },
    getPosition(this: unknown): int {
      return $positionOffset(positionOf(this));
    },
    getPromiseIndex(): null {
      return null;
    },
    getScriptNameOrSourceURL(this: unknown): string {
      return $positionPath(positionOf(this));
    },
    getThis(): void {},
    getTypeName(): null {
      return null;
    },
    isAsync(this: unknown): boolean {
      return $positionIsAsync(positionOf(this));
    },
    isConstructor(this: unknown): boolean {
      return isConstruction(positionOf(this));
    },
    isEval(): boolean {
      return false;
    },
    isNative(): boolean {
      return false;
    },
    isPromiseAll(): boolean {
      return false;
    },
    isToplevel(this: unknown): boolean {
      return !isConstruction(positionOf(this));
    },
    toString(this: unknown): string {
      const position = positionOf(this);
      const place = `${$positionPath(position)}:${$positionLine(position, false)}:${$positionColumn(position, false)}`;
      const name = $positionFunctionName(position);
      if (isConstruction(position)) return `new ${name || "<anonymous>"} (${place})`;
      return ($positionIsAsync(position) ? "async " : "") + (name === "" ? place : `${name} (${place})`);
    },
  },
});

function refuseConstruction(): never {
  throw typeError("Unsupported operation");
}

const CallSiteConstructor: object = $builtinFunction({
  name: "CallSite",
  length: 0,
  prototype: CallSitePrototype,
  call: refuseConstruction,
  construct: refuseConstruction,
});
