// The instructions that only compute a value from their operands, by their numbers.
import { defineFloats } from "./floats.ts";
import { defineIntegers } from "./integers.ts";
import { defineLanes } from "./lanes.ts";
import { OperatorTable } from "./operator.ts";
import { defineVectorFloats } from "./vector-floats.ts";
import { defineVectorIntegers } from "./vector-integers.ts";

const table = new OperatorTable();
for (const define of [defineIntegers, defineFloats, defineLanes, defineVectorIntegers, defineVectorFloats])
  define(table);

export const OPERATORS = table.rows;
