// The channels of `console` and of the loading of modules.
import { publishers } from "../../host/channels.ts";
import { urlOfPath } from "../module/urls.ts";
import { channel } from "./channel.ts";
import { TracingChannel } from "./tracing.ts";

const requires = new TracingChannel("module.require");
const imports = new TracingChannel("module.import");
const ofConsole = new Map(["log", "info", "debug", "warn", "error"].map((name) => [name, channel(`console.${name}`)]));

/** ingot's own modules have other paths. */
const isFile = (path: string): boolean => path.startsWith("/");

export function publishFromCore(): void {
  publishers.console = (method, values) => ofConsole.get(method)!.publish(values);
  publishers.require = (load, id, parentFilename) => {
    if (!requires.hasSubscribers || !isFile(parentFilename)) return load();
    return requires.traceSync(load, { parentFilename, id } as object);
  };
  publishers.import = (load, url, parentPath) => {
    if (!imports.hasSubscribers || !isFile(parentPath)) return load();
    return imports.tracePromise(load, { parentURL: urlOfPath(parentPath), url } as object) as object;
  };
}
