// node:wasi, for the first preview of the system interface.
import { invalidType, requireFunction, requireString } from "../host/errors.ts";
import { process } from "../host/process/process.ts";
import { memories } from "../web/wasm/memory.ts";
import {
  integerIn,
  invalidValue,
  plainError,
  requireArray,
  requireBoolean,
  requireObject,
  typeError,
} from "./internal/errors.ts";
import { Descriptors } from "./wasi/descriptors.ts";
import { errnoOf } from "./wasi/errno.ts";
import { fileCalls } from "./wasi/files.ts";
import { Guest, type SystemCall } from "./wasi/guest.ts";
import { pathCalls } from "./wasi/paths.ts";
import { processCalls } from "./wasi/process.ts";

const NAMESPACES: Indexable = { preview1: "wasi_snapshot_preview1", unstable: "wasi_unstable" };

interface Instance {
  readonly exports: Indexable;
}

/** Thrown to unwind the module when it exits. */
const EXITED = Symbol("kExitCode");

function requireAbsent(value: unknown, name: string): void {
  if (value !== undefined) throw invalidType(name, "undefined", value);
}

export class WASI {
  readonly wasiImport: Indexable = {};
  readonly #namespace: string;
  readonly #guest = new Guest();
  #exitCode = 0;

  constructor(options: Indexable = {}) {
    requireObject(options, "options");
    const {
      version,
      args = [],
      env = {},
      preopens = {},
      returnOnExit = true,
      stdin = 0,
      stdout = 1,
      stderr = 2,
    } = options;
    requireString(version, "options.version");
    if (!Object.hasOwn(NAMESPACES, version)) throw invalidValue("options.version", version, "unsupported WASI version");
    requireArray(args, "options.args");
    requireObject(env, "options.env");
    requireObject(preopens, "options.preopens");
    requireBoolean(returnOnExit, "options.returnOnExit");
    const standard = Object.entries({ stdin, stdout, stderr }).map(([name, fd]) =>
      integerIn(fd, `options.${name}`, 0, 2 ** 31 - 1),
    );
    const variables = Object.entries(env).flatMap(([name, value]) => (value === undefined ? [] : `${name}=${value}`));
    const descriptors = new Descriptors(standard, preopens);
    const guest = this.#guest;
    const calls = {
      ...processCalls(guest, descriptors, args.map(String), variables),
      ...fileCalls(guest, descriptors),
      ...pathCalls(guest, descriptors),
    };
    for (const [name, call] of Object.entries(calls)) this.wasiImport[name] = this.#offer(call);
    this.wasiImport.proc_exit = (code: int): void => {
      if (!returnOnExit) process().reallyExit(code);
      this.#exitCode = code;
      throw EXITED;
    };
    this.#namespace = NAMESPACES[version] as string;
  }

  /** An i32 arrives signed. */
  #offer(call: SystemCall): (...args: unknown[]) => int {
    return (...args) => {
      if (!this.#guest.memory) throw plainError("ERR_WASI_NOT_STARTED", "wasi.start() has not been called");
      try {
        call(...(args.map((arg) => (typeof arg === "number" ? arg >>> 0 : arg)) as never[]));
        return 0;
      } catch (error) {
        return errnoOf(error);
      }
    };
  }

  finalizeBindings(instance: Instance, { memory = instance?.exports?.memory }: Indexable = {}): void {
    if (this.#guest.memory) throw plainError("ERR_WASI_ALREADY_STARTED", "WASI instance has already started");
    requireObject(instance, "instance");
    requireObject(instance.exports, "instance.exports");
    this.#guest.memory = memories.find(memory);
    if (!this.#guest.memory)
      throw typeError("ERR_INVALID_ARG_TYPE", '"instance.exports.memory" property must be a WebAssembly.Memory object');
  }

  start(instance: Instance): int {
    this.finalizeBindings(instance);
    const { _start: run, _initialize: initialize } = instance.exports;
    requireFunction(run, "instance.exports._start");
    requireAbsent(initialize, "instance.exports._initialize");
    try {
      run();
    } catch (error) {
      if (error !== EXITED) throw error;
    }
    return this.#exitCode;
  }

  initialize(instance: Instance): void {
    this.finalizeBindings(instance);
    const { _start: run, _initialize: initialize } = instance.exports;
    requireAbsent(run, "instance.exports._start");
    if (initialize === undefined) return;
    requireFunction(initialize, "instance.exports._initialize");
    initialize();
  }

  getImportObject(): object {
    return { [this.#namespace]: this.wasiImport };
  }
}

export default { WASI };
