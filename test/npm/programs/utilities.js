import async from "async";
import EventEmitter from "eventemitter3";
import Joi from "joi";
import limit from "p-limit";
import * as R from "ramda";
import validator from "validator";

const later = (value) => new Promise((resolve) => setImmediate(resolve, value));
console.log(await async.mapLimit([1, 2, 3], 2, async (n) => later(n * n)));
console.log(await async.auto({ a: (done) => done(null, 1), b: ["a", ({ a }, done) => done(null, a + 1)] }));
const two = limit(2);
console.log(await Promise.all([1, 2, 3].map((n) => two(() => later([n, two.activeCount])))));

new EventEmitter().once("sum", (a, b) => console.log(a + b)).emit("sum", 1, 2);
console.log(
  R.pipe(
    R.groupBy(R.prop("k")),
    R.map(R.pluck("v")),
  )([
    { k: "a", v: 1 },
    { k: "b", v: 2 },
    { k: "a", v: 3 },
  ]),
);
console.log(validator.isEmail("a@example.com"), validator.isURL("http://é.example/x"), validator.isIBAN("DE00"));

const schema = Joi.object({ name: Joi.string().min(3).required(), mail: Joi.string().email(), age: Joi.number() });
console.log(
  schema.validate({ name: "abc", age: "7" }),
  schema.validate({ name: "a", mail: "x" }, { abortEarly: false }).error.message,
);
