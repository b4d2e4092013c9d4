// process.report. Packages read its header to choose a binary for the system's C library.
import { notImplemented } from "../../host/errors.ts";
import { processObject } from "../../host/process/process.ts";
import { unimplemented } from "../internal/stand-ins.ts";

const TRIGGERS = ["reportOnFatalError", "reportOnSignal", "reportOnUncaughtException"];

function describeProcess(): object {
  const process = processObject as Indexable;
  const [osName, host, osRelease, osVersion, osMachine] = $systemNames();
  const glibcVersionRuntime = $glibcVersion();
  const now = new Date();
  return {
    reportVersion: 5,
    event: "JavaScript API",
    trigger: "GetReport",
    filename: null,
    dumpEventTime: now.toISOString().replace(/\.\d+/, ""),
    dumpEventTimeStamp: `${now.getTime()}`,
    processId: process.pid,
    threadId: 0,
    cwd: $currentDirectory(),
    commandLine: Array.from({ length: $commandLineCount() }, (_, index) => $commandLineArgument(index)),
    nodejsVersion: process.version,
    ...(glibcVersionRuntime && { glibcVersionRuntime }),
    wordSize: 64,
    arch: process.arch,
    platform: process.platform,
    componentVersions: { ...(process.versions as object) },
    release: { ...(process.release as object) },
    osName,
    osRelease,
    osVersion,
    osMachine,
    host,
  };
}

export const report = {
  excludeEnv: false,
  excludeNetwork: false,
  writeReport: unimplemented("process.report.writeReport"),
  getReport(): object {
    const environment = report.excludeEnv
      ? {}
      : { environmentVariables: { ...((processObject as Indexable).env as object) } };
    return { header: describeProcess(), ...environment, sharedObjects: $sharedObjects() };
  },
};

// Nothing writes a report, so asking for one to be written is refused.
for (const name of TRIGGERS) {
  Object.defineProperty(report, name, {
    enumerable: true,
    get: () => false,
    set(isWanted: unknown) {
      if (isWanted) throw notImplemented(`process.report.${name}`);
    },
  });
}
