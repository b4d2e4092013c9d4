// node:sqlite: values, parameters, callbacks that throw or misbehave, sessions and backups.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { backup, constants, DatabaseSync } from "node:sqlite";

function show(action) {
  try {
    console.log(action());
  } catch (error) {
    console.log(error.name, error.code, error.errcode);
  }
}

const schema = "create table notes (id integer primary key, title text unique, score real, data blob)";
const db = new DatabaseSync(":memory:");
db.exec(schema);
const session = db.createSession();
const add = db.prepare("insert into notes (title, score, data) values ($title, ?, ?)");
show(() => [add.run({ title: "t\0vå" }, 1.5, new Uint8Array([1, 2])), add.run({ $title: "" }, -0.25, new Uint8Array(0))]);
show(() => add.run({ title: "" }));
show(() => add.run({ unknown: 1 }));
show(() => add.run({}, Symbol.iterator));
show(() => db.prepare("select * from notes").all());
show(() => [...db.prepare("select id, score from notes", { returnArrays: true }).iterate()]);
show(() => db.prepare("select ? as big").get(2n ** 53n + 1n));
show(() => db.prepare("select ? as big", { readBigInts: true }).get(-(2n ** 63n)));
show(() => db.prepare("select title as t from notes").columns());
show(() => db.exec('select "no such column"'));
show(() => db.exec("create table child (parent references notes); insert into child values (99)"));

db.function("twice", (value) => value * 2);
db.function("fail", () => {
  throw new RangeError("from a callback");
});
db.aggregate("total2", { start: 0, step: (sum, value) => sum + value, inverse: (sum, value) => sum - value });
show(() => db.prepare("select twice(score) as a, total2(id) over (order by id rows 1 preceding) as b from notes").all());
show(() => db.prepare("select fail()").get());
db.function("again", () => db.prepare("select again() as value").get().value);
show(() => db.prepare("select again()").get());
db.setAuthorizer((action) => (action === constants.SQLITE_DELETE ? constants.SQLITE_DENY : constants.SQLITE_OK));
show(() => db.exec("delete from notes"));
db.setAuthorizer(null);
show(() => db.createTagStore().get`select count(*) as count from notes where id > ${1}`);

const other = new DatabaseSync(":memory:");
other.exec(schema);
show(() => [other.applyChangeset(session.changeset()), other.applyChangeset(session.changeset())]);
other.deserialize(db.serialize());
const folder = mkdtempSync(`${tmpdir()}/sqlite-`);
console.log(await backup(other, `${folder}/copy`, { rate: 1 }));
const copy = new DatabaseSync(`${folder}/copy`, { readOnly: true });
show(() => copy.prepare("select count(*) as count from notes").get());
show(() => copy.exec("delete from notes"));
rmSync(folder, { recursive: true });

// Enough statements that some are collected.
for (let i = 0; i < 6000; i++) db.prepare("select 1");
db.close();
show(() => add.run());
