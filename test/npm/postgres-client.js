// The pg package at work, over TLS. Its arguments are the port and the root certificate.
import { once } from "node:events";
import pg from "pg";

const [port, ca] = process.argv.slice(2);
const settings = { host: "127.0.0.1", port: Number(port), user: "tester", password: "secret", database: "postgres" };

const client = new pg.Client({ ...settings, ssl: { ca }, enableChannelBinding: true });
await client.connect();
console.log((await client.query("select ssl, version from pg_stat_ssl where pid = pg_backend_pid()")).rows);

await client.query("create temporary table things (id serial, name text, bytes bytea, facts jsonb, made timestamptz)");
const bytes = Buffer.alloc(3_000_000, "0123456789");
const values = ["Zoë", bytes, { sizes: [1, 2] }, new Date(1e12)];
await client.query("insert into things (name, bytes, facts, made) values ($1, $2, $3, $4)", values);
const [row] = (await client.query("select * from things")).rows;
console.log({ ...row, bytes: row.bytes.equals(bytes) });
console.log(await client.query("select * from nowhere").catch((error) => error.code));

await client.query("listen news");
const [[notice]] = await Promise.all([once(client, "notification"), client.query("notify news, 'hello'")]);
console.log(notice.payload);
await client.end();

const pool = new pg.Pool({ ...settings, ssl: { ca }, max: 4 });
const series = Array.from({ length: 100 }, (_, i) => pool.query("select generate_series(1, $1::int)", [i * 10]));
console.log((await Promise.all(series)).reduce((total, { rowCount }) => total + rowCount, 0));
await pool.end();

for (const wrong of [{ ssl: true }, { ssl: { ca }, password: "other" }, { ssl: false }])
  console.log(await new pg.Client({ ...settings, ...wrong }).connect().catch((error) => error.code));
