// Fills and queries a database with sql.js, which is SQLite as Emscripten compiles it.
import initSqlJs from "sql.js";

const scale = process.argv.length > 2 ? Number(process.argv[2]) : 1;
const rowCount = Math.ceil(100_000 * scale);

const { Database } = await initSqlJs();
const database = new Database();
database.run(`
  CREATE TABLE orders (id INTEGER PRIMARY KEY, customer TEXT, amount REAL, day INTEGER);
  WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < ${rowCount})
  INSERT INTO orders SELECT n, printf('customer-%05d', n * 7919 % 5003), n * 31 % 1000 / 4.0, n * 13 % 365 FROM numbers;
  CREATE INDEX by_customer ON orders (customer, day);`);

const QUERIES = [
  "SELECT count(*), sum(total) FROM (SELECT sum(amount) AS total FROM orders GROUP BY day, customer)",
  "SELECT count(*), max(b.amount) FROM orders a JOIN orders b ON a.customer = b.customer AND b.day < a.day WHERE a.id % 3 = 0",
  "SELECT sum(length(customer)) FROM (SELECT customer FROM orders WHERE customer LIKE '%1%3%' ORDER BY amount, id)",
  "SELECT sum(place) FROM (SELECT rank() OVER (PARTITION BY day ORDER BY amount) AS place FROM orders)",
];
for (const query of QUERIES) console.log(database.exec(query)[0].values[0].join(" "));

const lookUp = database.prepare("SELECT amount FROM orders WHERE id = ?");
let sum = 0;
for (let id = 1; id <= rowCount; id += 2) sum += lookUp.get([id])[0];
console.log("sum", sum);
