// `ingot doctor`: tries what a build needs of the machine.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { asDiagnostic } from "../diagnostics/diagnostic.ts";
import { cachedSource, cacheFolder, outputOf } from "../driver/cache.ts";
import { cacheEntries, cacheLimit } from "../driver/eviction.ts";
import { FLAGS } from "../driver/flags.ts";
import { hasPrebuiltRuntime } from "../driver/library.ts";
import { Platform } from "../driver/platform.ts";
import { ALL_LIBRARIES, describeNeed, hasArchives } from "../driver/system-libraries.ts";
import { HOST, type System, TARGETS } from "../driver/targets.ts";
import type { Toolchain } from "../driver/toolchain.ts";
import type { Target } from "../options.ts";

const PROBE = "#include <math.h>\nint main(int count, char **words) { return sin(count) > 1; }\n";

interface Finding {
  readonly name: string;
  readonly status: "ok" | "absent" | "failed";
  readonly detail: string;
}

const megabytes = (bytes: number): string => `${Math.round(bytes / 2 ** 20)} MB`;

async function examine(name: string, test: () => Promise<string>, onFailure: Finding["status"]): Promise<Finding> {
  try {
    return { name, status: "ok", detail: await test() };
  } catch (error) {
    const { id, message, notes = [], suggestion = "" } = asDiagnostic(error);
    const advice = id === "c-compiler-failed" ? notes.join(" ") : suggestion;
    return { name, status: onFailure, detail: `${message}. ${advice}`.trim() };
  }
}

async function describeCache(): Promise<string> {
  await outputOf(async () => {});
  const used = cacheEntries().reduce((sum, { bytes }) => sum + bytes, 0);
  return `${cacheFolder()}, ${megabytes(used)} of ${megabytes(cacheLimit())}`;
}

function examineLibraries(system: System, toolchain: Toolchain | undefined): Finding[] {
  const folders = [
    "/usr/local/lib",
    `/usr/lib/${system.triple}`,
    `/usr/${system.triple}/lib`,
    "/usr/lib64",
    "/usr/lib",
  ];
  return ALL_LIBRARIES.map((library) => {
    const archive = toolchain && hasArchives(toolchain, library) ? "" : `. --static needs ${library.archivePackage}`;
    const status = folders.some((folder) => existsSync(join(folder, library.file))) ? "ok" : "absent";
    return { name: "library", status, detail: describeNeed(library) + archive };
  });
}

/** Returns the exit status. */
export async function doctor(version: string, target: Target | undefined, json: boolean): Promise<number> {
  let known: Platform | undefined;
  // It throws if CC names no compiler for the target.
  const platform = (): Platform => (known ??= new Platform({ target }));
  const link = async (isStatic: boolean): Promise<Toolchain> => {
    const { toolchain } = platform();
    await toolchain.run([...FLAGS.quick, await cachedSource(PROBE), ...toolchain.linkFlags(isStatic)]);
    return toolchain;
  };
  const describeCompiler = async (): Promise<string> => {
    const toolchain = await link(false);
    return `${toolchain.command.join(" ")}: ${toolchain.ask("--version")}`;
  };
  const describeArchive = (): Promise<string> => link(true).then(() => "the C library has an archive");
  const isKnown = TARGETS.includes(target ?? (HOST as Target));
  const findings: Finding[] = [
    { name: "ingot", status: "ok", detail: `${version}, on Node ${process.versions.node}` },
    { name: "target", status: isKnown ? "ok" : "failed", detail: target ?? HOST },
    await examine("cache", describeCache, "failed"),
  ];
  const isPrebuilt = isKnown && !process.env.CC && hasPrebuiltRuntime(platform());
  if (isPrebuilt)
    findings.push({ name: "runtime", status: "ok", detail: "it comes compiled, so a build needs no C compiler" });
  const compiler = await examine("C compiler", describeCompiler, isPrebuilt ? "absent" : "failed");
  findings.push(compiler);
  const isSound = findings.every(({ status }) => status !== "failed");
  if (isSound) {
    const toolchain = compiler.status === "ok" ? platform().toolchain : undefined;
    findings.push(
      await examine("--static", describeArchive, "absent"),
      ...examineLibraries(platform().system, toolchain),
    );
  }
  for (const finding of findings) {
    const { name, status, detail } = finding;
    console.log(json ? JSON.stringify(finding) : `${status.padEnd(8)}${name.padEnd(12)}${detail}`);
  }
  return isSound ? 0 : 1;
}
