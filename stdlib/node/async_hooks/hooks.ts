// `createHook`, and the functions that tell what is running.
import { requireBoolean, invalidValue, typeError } from "../internal/errors.ts";
import { type Hook, type HookName, hooks, setHooks } from "./activity.ts";
import { runningActivity, updateTracing } from "./tracing.ts";

const HOOK_NAMES: HookName[] = ["init", "before", "after", "destroy", "promiseResolve"];

type Options = Partial<Record<HookName | "trackPromises", unknown>>;

class AsyncHook {
  readonly #hook: Hook;

  constructor(options: Options) {
    const callbacks: Hook["callbacks"] = {};
    for (const name of HOOK_NAMES) {
      const callback = options[name];
      if (callback !== undefined && typeof callback !== "function")
        throw typeError("ERR_ASYNC_CALLBACK", `hook.${name} must be a function`);
      callbacks[name] = callback as Callable | undefined;
    }
    const { trackPromises = true } = options;
    requireBoolean(trackPromises, "trackPromises");
    if (!trackPromises && callbacks.promiseResolve)
      throw invalidValue("trackPromises", trackPromises, "must not be false when promiseResolve is enabled");
    this.#hook = { owner: this, callbacks, tracksPromises: trackPromises };
  }

  enable(): this {
    if (!hooks.includes(this.#hook)) setHooks([...hooks, this.#hook]);
    updateTracing();
    return this;
  }

  disable(): this {
    setHooks(hooks.filter((hook) => hook !== this.#hook));
    updateTracing();
    return this;
  }
}

export function createHook(options: Options): AsyncHook {
  return new AsyncHook(options);
}

export function executionAsyncId(): int {
  return runningActivity().id;
}

export function triggerAsyncId(): int {
  return runningActivity().triggerId;
}

export function executionAsyncResource(): object {
  return runningActivity().resource;
}
