// The values of `process`. Each is an accessor until it is first used, so that a program pays only for those it reads.
import { Attr } from "../../../layout/kinds.ts";
import { linkedPart } from "../../es/module/parts.ts";
import { includes } from "../text.ts";
import { createEnvironment } from "./env.ts";
import { ProcessFigure } from "./figures.ts";
import { NODE_VERSION, processObject } from "./process.ts";

/** Those of the Node whose behaviour programs get. Packages compare them to choose a code path. */
const LIBUV_VERSION = "1.52.1";
const V8_VERSION = "14.6.202.34-node.34";

/** Turns an accessor into an ordinary property. */
export function keep(key: string, value: unknown, attrs: Attr = Attr.Default): unknown {
  $defineOwn(processObject, key, value, undefined, undefined, Attr.HasData | attrs);
  return value;
}

function keepReadOnly(key: string, value: unknown): unknown {
  return keep(key, value, Attr.Enumerable | Attr.Configurable);
}

function commandLine(): string[] {
  const args = [$executablePath(), $programPath()];
  for (let i = 1; i < $commandLineCount(); i++) $append(args, $commandLineArgument(i));
  return args;
}

export function getArgv(): unknown {
  return keep("argv", commandLine());
}

export function setArgv(value: unknown): void {
  keep("argv", value);
}

export function getArgv0(): unknown {
  return keepReadOnly("argv0", $commandLineArgument(0));
}

/** How a program that starts itself again passes on Node's options, each with a newline after it. */
export const EXEC_ARGV_VARIABLE = "INGOT_EXEC_ARGV";
let execOptions = "";

/** They are for this process alone, so they leave the environment before the program can see it. */
export function takeExecOptions(): void {
  execOptions = $getVariable(EXEC_ARGV_VARIABLE) ?? "";
  if (execOptions !== "") $setVariable(EXEC_ARGV_VARIABLE, undefined);
}

export function hasExecOption(option: string): boolean {
  return includes(`\n${execOptions}`, `\n${option}\n`);
}

export function getExecArgv(): unknown {
  const options: string[] = [];
  for (let start = 0, end; (end = $indexOfText(execOptions, "\n", start)) >= 0; start = end + 1)
    $append(options, $substring(execOptions, start, end));
  return keep("execArgv", options);
}

export function setExecArgv(value: unknown): void {
  keep("execArgv", value);
}

export function getExecPath(): unknown {
  return keep("execPath", $executablePath());
}

export function setExecPath(value: unknown): void {
  keep("execPath", value);
}

let title: string | undefined = undefined;

export function getTitle(): string {
  return title ?? $commandLineArgument(0);
}

export function setTitle(value: unknown): void {
  $setProcessTitle((title = `${value}`));
}

export function getEnv(): unknown {
  return keep("env", createEnvironment());
}

export function setEnv(value: unknown): void {
  keep("env", value);
}

export function getPid(): unknown {
  return keep("pid", $processFigure(ProcessFigure.Pid));
}

export function getPlatform(): unknown {
  return keepReadOnly("platform", $platformName());
}

export function getArch(): unknown {
  return keepReadOnly("arch", $architectureName());
}

function addLibraryVersion(versions: object, name: string, part: string): void {
  const version = (linkedPart(part) as (() => string | undefined) | undefined)?.();
  if (version !== undefined) $defineElement(versions, name, version);
}

export function getVersions(): unknown {
  const versions = { node: NODE_VERSION, v8: V8_VERSION, uv: LIBUV_VERSION, modules: "147", napi: "10" };
  addLibraryVersion(versions, "openssl", ".openssl");
  addLibraryVersion(versions, "sqlite", ".versions.sqlite");
  return keepReadOnly("versions", versions);
}

export function getRelease(): unknown {
  return keepReadOnly("release", { name: "node" });
}

/** This one stays an accessor, since it changes when the parent ends. */
export function getParentPid(): number {
  return $processFigure(ProcessFigure.ParentPid);
}
