import fs from "node:fs";
import { DatabaseSync } from "node:sqlite";
import { section } from "./section.js";

await section("knex", async () => {
  const knex = (await import("knex")).default({ client: "pg" });
  const paid = knex("orders").select("user").sum({ total: "price" }).whereIn("state", ["paid", "sent"]).groupBy("user");
  console.log(knex.with("paid", paid).from("users").join("paid", "users.id", "paid.user").limit(5).toSQL().toNative());
  console.log(
    `${knex.schema.createTable("users", (table) => void [table.increments(), table.string("name").unique()])}`,
  );
});

await section("kysely", async () => {
  const { Kysely, SqliteDialect } = await import("kysely");
  const sqlite = new DatabaseSync(":memory:");
  const prepare = (sql) => {
    const statement = sqlite.prepare(sql);
    return {
      reader: statement.columns().length > 0,
      all: (values) => statement.all(...values),
      run: (values) => statement.run(...values),
    };
  };
  const db = new Kysely({ dialect: new SqliteDialect({ database: { prepare, close: () => sqlite.close() } }) });
  await db.schema.createTable("dish").addColumn("name", "text").addColumn("price", "real").execute();
  await db.transaction().execute((inner) =>
    inner
      .insertInto("dish")
      .values([
        { name: "cod", price: 4.5 },
        { name: "peas", price: 1 },
      ])
      .execute(),
  );
  console.log(
    await db
      .selectFrom("dish")
      .select(({ fn }) => [fn.sum("price").as("total")])
      .where("price", ">", 0)
      .execute(),
  );
  await db.destroy();
});

await section("mongoose", async () => {
  const { default: mongoose } = await import("mongoose");
  const schema = new mongoose.Schema({
    name: { type: String, required: true, trim: true },
    age: { type: Number, min: 0 },
    tags: [String],
  });
  const User = mongoose.model("User", schema);
  const user = new User({ _id: "0123456789abcdef01234567", name: " Ann ", age: "41", tags: [1] });
  console.log(user.toObject(), mongoose.mongo.BSON.serialize(user.toObject()).toString("hex"));
  console.log(await new User({ age: -1 }).validate().catch(({ message }) => message));
});

await section("protobufjs", async () => {
  const { default: protobuf } = await import("protobufjs");
  const Dish = protobuf
    .parse(
      'syntax = "proto3"; message Dish { string name = 1; repeated sint64 counts = 2; map<string, float> prices = 3; }',
    )
    .root.lookupType("Dish");
  const bytes = Dish.encode(
    Dish.fromObject({ name: "côd", counts: ["-9007199254740993", 2], prices: { big: 4.5 } }),
  ).finish();
  console.log(Buffer.from(bytes).toString("hex"), Dish.toObject(Dish.decode(bytes), { longs: String }));
});

await section("isomorphic-git", async () => {
  const { default: git } = await import("isomorphic-git");
  const repository = { fs, dir: "repository" };
  await git.init(repository);
  for (const text of ["one", "two"]) {
    fs.writeFileSync(`repository/${text}.txt`, text);
    await git.add({ ...repository, filepath: "." });
    await git.commit({
      ...repository,
      message: text,
      author: { name: "A", email: "a@example.test", timestamp: 1, timezoneOffset: 0 },
    });
  }
  console.log(
    (await git.log(repository)).map(({ oid, commit }) => [oid, commit.message]),
    await git.statusMatrix(repository),
  );
});

await section("node-forge", async () => {
  const { default: forge } = await import("node-forge");
  const pair = await new Promise((done) => forge.pki.rsa.generateKeyPair({ bits: 1024 }, (_, keys) => done(keys)));
  const digest = forge.md.sha256.create().update("menu");
  console.log(
    pair.publicKey.verify(digest.digest().bytes(), pair.privateKey.sign(digest)),
    forge.util.bytesToHex(forge.pkcs5.pbkdf2("p", "s", 10, 8)),
  );
});

await section("cron-parser", async () => {
  const { CronExpressionParser } = await import("cron-parser");
  const times = CronExpressionParser.parse("30 2 * * 0", { currentDate: "2024-03-20T00:00:00Z", tz: "Europe/Paris" });
  console.log(times.take(3).map((time) => time.toISOString()));
});

await section("yup", async () => {
  const { array, number, object, string } = await import("yup");
  const schema = object({ email: string().email().required(), sizes: array(number().positive()).min(2) });
  console.log(schema.cast({ email: "a@example.test", sizes: ["1", "2"] }));
  console.log(await schema.validate({ email: "a", sizes: [-1] }, { abortEarly: false }).catch(({ errors }) => errors));
});
