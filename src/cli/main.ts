// The `ingot` command.
import type { ChildProcess } from "node:child_process";
import { isStackOverflow } from "../diagnostics/diagnostic.ts";
import { Build, type BuildOptions } from "../driver/build.ts";
import { ROOT } from "../driver/installation.ts";
import { licenseNotices } from "../driver/licenses.ts";
import { readManifest } from "../modules/manifest.ts";
import { prepareOutput } from "../driver/output.ts";
import { Rebuilds } from "../driver/rebuilds.ts";
import { REPORT_FORMATS } from "../report/formats.ts";
import { buildOptions, type Invocation, oneOf, readInvocation, targetOf } from "./arguments.ts";
import { reportCheck } from "./check.ts";
import { doctor } from "./doctor.ts";
import { findEntry } from "./entry.ts";
import { repeatWithDeepStack } from "./deep-stack.ts";
import { HELP } from "./help.ts";
import { recordProfile } from "./profile.ts";
import { Reporter } from "./reporter.ts";
import { endAs, runAndWait, start, stop } from "./running.ts";
import { watch } from "./watch.ts";

const version = (): string => readManifest(ROOT).version!;

function reportingTo(reporter: Reporter, options: BuildOptions): BuildOptions {
  return {
    ...options,
    onWarning: (warning) => reporter.report(warning),
    onProgress: (progress) => reporter.progress(progress),
  };
}

function starterFor(options: BuildOptions, isRepeated: boolean): () => Promise<Build> {
  const rebuilds = new Rebuilds(options);
  return () => (isRepeated ? rebuilds.start() : Build.start(options));
}

async function buildCommand({ entry: named, flags }: Invocation, reporter: Reporter): Promise<number> {
  const entry = findEntry(named);
  const options = reportingTo(reporter, buildOptions(entry.path, flags));
  const form = oneOf("emit", flags.emit, ["ir", "lir", "c"]);
  const reportFormat =
    oneOf("opt-report", flags["opt-report"], REPORT_FORMATS) ?? (flags["report-packages"] ? "text" : undefined);
  const output = flags.output ?? (form || reportFormat ? undefined : entry.name);
  const startBuild = starterFor(options, Boolean(flags.watch) && !form && !reportFormat);
  const once = async (): Promise<readonly string[]> => {
    if (output !== undefined) prepareOutput(output, [], true);
    const build = await startBuild();
    const writeNotices = flags.licenses !== undefined && prepareOutput(flags.licenses, build.sources, false);
    if (output !== undefined) await build.writeExecutable(output);
    if (writeNotices) writeNotices(licenseNotices(build.sources, build.hasLocaleData, build.carriedPackages));
    reporter.endProgress();
    if (output !== undefined && build.needs.length > 0)
      reporter.say(["The executable opens these when it first uses them:", ...build.needs].join("\n  "));
    if (output !== undefined && build.compilerReason)
      reporter.say(`The executable carries the compiler, since ${build.compilerReason}.`);
    if (form)
      process.stdout.write(form === "ir" ? build.printIr() : form === "lir" ? build.printLir() : build.printC());
    if (flags.timings) process.stderr.write(build.timings.toString());
    if (reportFormat) process.stdout.write(build.optReport(reportFormat, flags["report-packages"]));
    return build.sources;
  };
  await (flags.watch ? watch(entry.path, reporter, once) : once());
  return 0;
}

async function runCommand({ entry, flags, programArguments }: Invocation, reporter: Reporter): Promise<number> {
  const options = { ...reportingTo(reporter, buildOptions(findEntry(entry).path, flags)), runsInPlace: true };
  const startBuild = starterFor(options, Boolean(flags.watch));
  const compile = async (): Promise<[Build, executable: string]> => {
    const build = await startBuild();
    const executable = await build.cachedExecutable();
    reporter.endProgress();
    return [build, executable];
  };
  if (!flags.watch) return endAs(await runAndWait((await compile())[1], programArguments));

  let program: ChildProcess | undefined;
  process.once("SIGTERM", () => void stop(program).then(() => process.kill(process.pid)));
  return watch(options.entry, reporter, async () => {
    const [build, executable] = await compile();
    await stop(program);
    program = await start(executable, programArguments);
    return build.sources;
  });
}

function profileCommand({ entry: named, flags, programArguments }: Invocation, reporter: Reporter): Promise<number> {
  const entry = findEntry(named);
  const options = reportingTo(reporter, buildOptions(entry.path, flags));
  return recordProfile(
    { ...options, runsInPlace: true },
    flags.output ?? `${entry.name}.profile`,
    programArguments,
    reporter,
  );
}

const COMMANDS = {
  build: buildCommand,
  run: runCommand,
  profile: profileCommand,
  check: ({ entry, flags }: Invocation, reporter: Reporter) =>
    reportCheck(buildOptions(findEntry(entry).path, flags), reporter),
  doctor: ({ flags }: Invocation) => doctor(version(), targetOf(flags), Boolean(flags.json)),
};

function print(text: string): number {
  process.stdout.write(text);
  return 0;
}

/** Returns the exit status. `node` is the path of Node. */
export async function main(args: readonly string[], node: string): Promise<number> {
  if (args.length === 0 || ["--help", "-h", "help"].includes(args[0])) return print(HELP);
  if (["--version", "-v", "version"].includes(args[0])) return print(`${version()}\n`);
  let reporter = new Reporter(args.includes("--json"));
  try {
    const invocation = readInvocation(args);
    if (invocation.flags.help) return print(HELP);
    reporter = new Reporter(Boolean(invocation.flags.json));
    // Opening the stream would make a pipe non-blocking under the program that is run.
    if (invocation.command === "build") process.stdout.on("error", endQuietlyIfUnread);
    return await COMMANDS[invocation.command](invocation, reporter);
  } catch (error) {
    const repeated = isStackOverflow(error) ? repeatWithDeepStack(args, node) : undefined;
    if (repeated !== undefined) return repeated;
    reporter.fail(error);
    return 1;
  }
}

function endQuietlyIfUnread(error: NodeJS.ErrnoException): void {
  if (error.code !== "EPIPE") throw error;
}
