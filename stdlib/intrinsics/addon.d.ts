// Native add-ons. A function, a finalizer or a piece of work is the address of its record; see runtime/addon.

/** The functions that the runtime calls by name. @mutates */
declare function $setAddonHost(functions: object): void;
/** A descriptor that is readable while there are tasks, or a negated errno. @mutates */
declare function $openAddonTasks(): int;
/** False if there was none. */
declare function $runAddonTask(): boolean;
/** Gives what it exports. */
declare function $loadAddon(path: string, url: string, flags: int, exports: object): unknown;
declare function $callAddon(record: int, self: unknown, newTarget: unknown, args: readonly unknown[]): unknown;
declare function $completeAddonWork(work: int): void;
/** The object that the finalizer was attached to has died. */
declare function $finalizeForAddon(finalizer: int): void;
/** Runs the add-ons' cleanup hooks and all their finalizers. No JavaScript runs after this. */
declare function $endAddons(): void;
