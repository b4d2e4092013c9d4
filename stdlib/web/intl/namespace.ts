// The global `Intl`. Each of its classes is added by stdlib/web/globals.ts, for a program that names it.
export const namespace = Object.defineProperty({}, Symbol.toStringTag, { value: "Intl", configurable: true });
