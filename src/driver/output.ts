// The files that a build leaves for the user.
import { accessSync, constants, existsSync, realpathSync, statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { BuildError } from "../diagnostics/diagnostic.ts";
import { displayPath } from "../diagnostics/format.ts";
import { reasonOf, writeAtomically } from "./files.ts";

const SOURCE_NAME = /\.(?:[cm]?[jt]sx?|json)$/;

function refusal(path: string, reason: string): BuildError {
  return new BuildError("bad-output", `Cannot write ${displayPath(path) || "."}: ${reason}`);
}

function objectionTo(path: string, inputs: readonly string[]): string | undefined {
  if (!existsSync(dirname(path))) return "its folder does not exist";
  accessSync(dirname(path), constants.W_OK);
  const existing = statSync(path, { throwIfNoEntry: false });
  if (!existing) return undefined;
  if (!existing.isFile()) return existing.isDirectory() ? "it is a folder" : "it is not a regular file";
  const real = realpathSync(path);
  return inputs.includes(real) || inputs.includes(path) ? "it is a source file of the program" : undefined;
}

/** Refuses early what would be refused after the work. Returns the function that writes the file. */
export function prepareOutput(
  output: string,
  inputs: readonly string[],
  isExecutable: boolean,
): (contents: Uint8Array | string) => void {
  const path = resolve(output);
  const attempt = <T>(action: () => T): T => {
    try {
      return action();
    } catch (error) {
      throw refusal(path, reasonOf(error));
    }
  };
  const objection = attempt(() => objectionTo(path, inputs));
  if (objection) throw refusal(path, objection);
  // A file that holds only types, or that nothing imports, is no input.
  if (isExecutable && SOURCE_NAME.test(path) && existsSync(path)) throw refusal(path, "it is a source file");
  return (contents) => attempt(() => writeAtomically(path, contents, isExecutable ? 0o777 : 0o666));
}
