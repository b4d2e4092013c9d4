import { Kind } from "../../../layout/kinds.ts";
import { lengthOfArrayLike, toObject } from "../operations.ts";
import { symbolIterator } from "../symbol/well-known.ts";
import { arrayValues } from "./iterator.ts";

export const ArrayPrototype: object = $builtinObject({
  kind: Kind.ArraySparse,
  properties: {
    /** @length 1 */
    push(this: unknown, ...items: unknown[]): int {
      const object = toObject(this);
      let length = lengthOfArrayLike(object);
      for (let i = 0; i < items.length; i++) object[length++] = items[i];
      object.length = length;
      return length;
    },
    values: arrayValues,
    [symbolIterator]: arrayValues,
  },
});
