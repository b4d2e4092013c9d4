import { describe } from "../es/error/create.ts";

export const consoleObject: object = $builtinObject({
  properties: {
    log(...values: unknown[]): void {
      let line = "";
      for (let i = 0; i < values.length; i++) line += (i > 0 ? " " : "") + ($sameValue(values[i], -0) ? "-0" : typeof values[i] === "bigint" ? `${values[i]}n` : describe(values[i]));
      $writeText(1, `${line}\n`);
    },
  },
});
