// Validates orders with ajv, which turns a schema into the text of a function.
import Ajv from "ajv";

const scale = process.argv.length > 2 ? Number(process.argv[2]) : 1;

const record = (properties, required) => ({ type: "object", properties, required, additionalProperties: false });
const line = record(
  {
    sku: { type: "string", pattern: "^[A-Z]{3}-\\d+$" },
    count: { type: "integer", minimum: 1, maximum: 100 },
    price: { type: "number", exclusiveMinimum: 0 },
  },
  ["sku", "count", "price"],
);
const customer = record({ name: { type: "string", minLength: 2 }, phone: { type: ["string", "null"] } }, ["name"]);
const validate = new Ajv({ allErrors: true, allowUnionTypes: true }).compile(
  record(
    {
      id: { type: "integer" },
      status: { enum: ["new", "paid", "sent"] },
      customer,
      lines: { type: "array", items: line, minItems: 1 },
    },
    ["id", "status", "customer", "lines"],
  ),
);

const orders = Array.from({ length: 500 }, (_, id) => ({
  id,
  status: ["new", "paid", "sent"][id % 3],
  customer: { name: id % 41 === 0 ? "?" : `Customer ${id}`, phone: id % 2 === 0 ? null : `555-${id}` },
  lines: Array.from({ length: 1 + (id % 6) }, (_, index) => ({
    sku: `TEA-${id * 7 + index}`,
    count: (id + index) % 103,
    price: 1.25 * (index + 1),
  })),
}));

let checksum = 0;
for (let round = 0; round < Math.ceil(3000 * scale); round++)
  for (const order of orders) checksum = (checksum * 31 + (validate(order) ? 1 : 2 + validate.errors.length)) | 0;
console.log("checksum", checksum);
