// The key under which a function tells `util.promisify` its promised form.
export const PROMISIFIED = Symbol.for("nodejs.util.promisify.custom");
