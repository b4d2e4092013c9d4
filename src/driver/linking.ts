// From objects to an executable: by ingot's own linker, or by the C compiler's where that is needed.
import { join } from "node:path";
import { ABIS } from "../link/abi.ts";
import { link } from "../link/link.ts";
import type { Options } from "../options.ts";
import { cached, cachedHeaders, digest } from "./cache.ts";
import { FLAGS } from "./flags.ts";
import type { Library } from "./library.ts";
import { ObjectCompiler } from "./objects.ts";
import type { Platform } from "./platform.ts";
import { linkArchives, type UsedLibraries } from "./system-libraries.ts";

/** How the names start that add-ons import. */
const NODE_API = ["napi_", "node_api_"];

export interface LinkInputs {
  readonly platform: Platform;
  readonly library: Library;
  readonly objects: readonly Buffer[];
  readonly systemLibraries: UsedLibraries;
  readonly exportsNodeApi: boolean;
}

export interface Linking {
  /** Differs if the executable would. */
  key(): string;
  run(): Buffer | Promise<Buffer>;
}

/** ingot's linker reads no archives, and of compiled C it takes only the runtime. */
function needsCCompiler(platform: Platform, options: Options): boolean {
  return platform.isCustom || options.static === true || options.backend === "cc";
}

async function withOwnLinker(inputs: LinkInputs, keepsSymbols: boolean): Promise<Linking> {
  const { platform, library, objects, exportsNodeApi } = inputs;
  const { system, processor, isPositionIndependent } = platform;
  const options = {
    ...system,
    abi: ABIS[processor],
    imports: await library.runtime(platform).imports(),
    exports: exportsNodeApi ? new RegExp(`^(?:${NODE_API.join("|")})`) : undefined,
    isPositionIndependent,
    keepsSymbols,
  };
  return {
    key: () => digest(library.version, platform.identity, `${exportsNodeApi} ${keepsSymbols}`, ...objects),
    run: () => link(objects, options),
  };
}

/** Returns the path of the list, in the linker's syntax. */
function listNodeApi(): string {
  const name = "exports.list";
  return join(cachedHeaders(new Map([[name, `{ ${NODE_API.map((start) => `${start}*;`).join(" ")} };\n`]])), name);
}

async function withCCompiler(inputs: LinkInputs, keepsSymbols: boolean, options: Options): Promise<Linking> {
  const { platform, library, objects, systemLibraries, exportsNodeApi } = inputs;
  const { toolchain } = platform;
  const entries = await Promise.all(objects.map((object) => cached("objects", `${digest(object)}.o`, () => object)));
  const archives = options.static ? linkArchives(systemLibraries, toolchain, options.onWarning) : undefined;
  if (archives) {
    const compiler = new ObjectCompiler(toolchain, library.headers);
    entries.push(await compiler.compile({ text: archives.source, flags: FLAGS.quick }));
  }
  const args = [
    ...entries.map(({ path }) => path),
    ...(archives?.linkFlags ?? []),
    ...(exportsNodeApi ? [`-Wl,--dynamic-list=${listNodeApi()}`] : []),
    ...toolchain.linkFlags(options.static),
    ...(keepsSymbols ? [] : ["-s"]),
  ];
  return { key: () => digest(toolchain.identityWith(args)), run: () => toolchain.run(args) };
}

export function prepareLinking(inputs: LinkInputs, options: Options): Promise<Linking> {
  const keepsSymbols = Boolean(options.debug || options.keepSymbols);
  return needsCCompiler(inputs.platform, options)
    ? withCCompiler(inputs, keepsSymbols, options)
    : withOwnLinker(inputs, keepsSymbols);
}
