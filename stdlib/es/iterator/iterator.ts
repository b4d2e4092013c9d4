import { symbolIterator } from "../symbol/well-known.ts";

export const IteratorPrototype: object = $builtinObject({
  properties: {
    [symbolIterator](this: unknown): unknown {
      return this;
    },
  },
});
