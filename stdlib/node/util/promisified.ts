// The key under which a function tells `util.promisify` its promised form.
export const PROMISIFIED = Symbol.for("nodejs.util.promisify.custom");

/** Gives one of Node's functions its promised form, which takes its name. */
export function definePromisified(original: Function, promised: Function): void {
  Object.defineProperty(original, PROMISIFIED, {
    value: Object.defineProperty(promised, "name", { value: original.name }),
  });
}
