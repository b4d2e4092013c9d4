// WebAssembly. An owner is an ArrayBuffer that keeps something outside the heap alive, and must never reach a program.

/** Whether the processor has the instructions that the compiler uses. @reads */
declare function $canRunWasm(): boolean;
/** @mutates */
declare function $setWasmHost(functions: readonly unknown[]): void;
/** Gives the owner of an executable copy. @mutates */
declare function $loadWasmCode(code: Uint8Array): ArrayBuffer;
/** The same for the code that the build made of a module, if it saw these bytes. @mutates */
declare function $findWasmCode(bytes: Uint8Array): ArrayBuffer | undefined;
/** Stores the raw address of an owner's bytes. The item must not be read as a value afterwards. @mutates */
declare function $setAddress(storage: Values, index: int, owner: ArrayBuffer, offset: int): void;
declare function $callWasm(reference: Values, args: readonly unknown[]): unknown;

/** The owner of an empty memory, or undefined if the system refuses the address space. @mutates */
declare function $newWasmMemory(): ArrayBuffer | undefined;
/** By whole pages. False if the system refuses. @mutates */
declare function $growWasmMemory(owner: ArrayBuffer, addedBytes: int): boolean;
/** A new buffer over all of it. @mutates */
declare function $viewWasmMemory(owner: ArrayBuffer): ArrayBuffer;
