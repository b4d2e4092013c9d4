// DatabaseSync.
import { first } from "../foreign/memory.ts";
import { plainError, rangeError, typeError } from "../internal/errors.ts";
import { argument, invalidState, option, optionsOf, pathArgument } from "./arguments.ts";
import { Connection, OpenFlag } from "./connection.ts";
import { defineAggregate, defineFunction, setAuthorizer } from "./functions.ts";
import { lib, Status } from "./library.ts";
import { applyChangeset, Session } from "./sessions.ts";
import { type Habits, readHabits, StatementSync, USUAL_HABITS } from "./statement.ts";
import { SQLTagStore } from "./tag-store.ts";
import { copyBytes } from "./values.ts";

enum Config {
  ForeignKeys = 1002,
  LoadExtension = 1005,
  Defensive = 1010,
  QuotedStringsInData = 1013,
  QuotedStringsInSchema = 1014,
}

/** In the order of SQLite's numbers. */
const LIMITS = [
  "length",
  "sqlLength",
  "column",
  "exprDepth",
  "compoundSelect",
  "vdbeOp",
  "functionArg",
  "attach",
  "likePatternLength",
  "variableNumber",
  "triggerDepth",
];
const MAX_LIMIT = 2 ** 31 - 1;
const DEFAULT_TAG_CAPACITY = 1000;
/** SQLite may grow the memory of a deserialized database, and frees it. */
const OWNED_AND_GROWING = 3;

function initialLimit(value: unknown, name: string): int {
  const limit = argument(value, name, "integer");
  if (limit < 0) throw rangeError("ERR_OUT_OF_RANGE", `The "${name}" argument must be non-negative.`);
  return limit;
}

function assignedLimit(value: unknown): int {
  if (value === Infinity) return MAX_LIMIT;
  if (typeof value !== "number" || (value | 0) !== value)
    throw typeError("ERR_INVALID_ARG_TYPE", "Limit value must be a non-negative integer or Infinity.");
  if (value < 0) throw rangeError("ERR_OUT_OF_RANGE", "Limit value must be non-negative.");
  return value;
}

export let connectionOf: (database: DatabaseSync) => Connection;

export class DatabaseSync {
  readonly #path: string;
  readonly #flags: int;
  readonly #timeout: int;
  readonly #configs: Map<Config, boolean>;
  readonly #limits: (int | undefined)[];
  readonly #habits: Habits;
  #connection: Connection | undefined = undefined;

  static {
    connectionOf = (database) => database.#open;
  }

  constructor(path: unknown, given?: unknown) {
    this.#path = pathArgument(path, "path");
    const options = optionsOf(given);
    const flag = (name: string, usual: boolean): boolean => option(options, name, "boolean") ?? usual;
    const opens = flag("open", true);
    const allowsQuoted = flag("enableDoubleQuotedStringLiterals", false);
    const limits = option(options, "limits", "object") ?? {};
    this.#flags = flag("readOnly", false) ? OpenFlag.ReadOnly : OpenFlag.ReadWrite | OpenFlag.Create;
    this.#timeout = option(options, "timeout", "integer") ?? 0;
    this.#configs = new Map([
      [Config.ForeignKeys, flag("enableForeignKeyConstraints", true)],
      [Config.LoadExtension, flag("allowExtension", false)],
      [Config.Defensive, flag("defensive", true)],
      [Config.QuotedStringsInData, allowsQuoted],
      [Config.QuotedStringsInSchema, allowsQuoted],
    ]);
    this.#limits = LIMITS.map((name) =>
      limits[name] === undefined ? undefined : initialLimit(limits[name], `options.limits.${name}`),
    );
    this.#habits = readHabits(options, USUAL_HABITS);
    if (opens) this.open();
  }

  get #open(): Connection {
    if (!this.isOpen) throw invalidState("database is not open");
    return this.#connection!;
  }

  #configure(config: Config, isEnabled: boolean): void {
    this.#open.check(lib.sqlite3_db_config(this.#open, config, isEnabled, null));
  }

  get isOpen(): boolean {
    return !!this.#connection?.isOpen;
  }

  get isTransaction(): boolean {
    return lib.sqlite3_get_autocommit(this.#open) === 0;
  }

  get limits(): object {
    const accessors = LIMITS.map((name, number) => {
      const get = (): int => lib.sqlite3_limit(this.#open, number, -1);
      const set = (value: unknown): void => void lib.sqlite3_limit(this.#open, number, assignedLimit(value));
      return [name, { get, set, enumerable: true }];
    });
    return Object.defineProperties({}, Object.fromEntries(accessors));
  }

  get [Symbol.for("sqlite-type")](): string {
    return "node:sqlite";
  }

  open(): void {
    if (this.isOpen) throw invalidState("database is already open");
    const connection = (this.#connection = new Connection(this.#path, this.#flags));
    for (const [config, isEnabled] of this.#configs) this.#configure(config, isEnabled);
    this.#limits.forEach((limit, number) => lib.sqlite3_limit(connection, number, limit ?? -1));
    lib.sqlite3_busy_timeout(connection, this.#timeout);
  }

  close(): void {
    this.#open.close();
  }

  [Symbol.dispose](): void {
    if (this.isOpen) this.close();
  }

  exec(sql: unknown): void {
    const connection = this.#open;
    const text = argument(sql, "sql", "string");
    connection.check(connection.run(() => lib.sqlite3_exec(connection, text)));
  }

  prepare(sql: unknown, options?: unknown): StatementSync {
    return new StatementSync(this.#open, argument(sql, "sql", "string"), readHabits(optionsOf(options), this.#habits));
  }

  createTagStore(capacity: unknown = DEFAULT_TAG_CAPACITY): SQLTagStore {
    void this.#open;
    return new SQLTagStore(this, argument(capacity, "maxSize", "integer"));
  }

  location(name: unknown = "main"): string | null {
    return lib.sqlite3_db_filename(this.#open, argument(name, "dbName", "string")) || null;
  }

  function(name: unknown, options: unknown, action?: unknown): void {
    if (arguments.length < 3) return this.function(name, {}, options);
    defineFunction(
      this.#open,
      argument(name, "name", "string"),
      argument(options, "options", "object"),
      argument(action, "function", "function"),
    );
  }

  aggregate(name: unknown, options: unknown): void {
    defineAggregate(this.#open, argument(name, "name", "string"), argument(options, "options", "object"));
  }

  setAuthorizer(callback: unknown): void {
    setAuthorizer(this.#open, callback === null ? null : argument(callback, "callback", "function"));
  }

  createSession(options?: unknown): Session {
    return new Session(this.#open, optionsOf(options));
  }

  applyChangeset(changeset: unknown, options?: unknown): boolean {
    return applyChangeset(this.#open, argument(changeset, "changeset", "Uint8Array"), optionsOf(options));
  }

  enableDefensive(isActive: unknown): void {
    this.#configure(Config.Defensive, argument(isActive, "active", "boolean"));
  }

  enableLoadExtension(allows: unknown): void {
    if (argument(allows, "allow", "boolean") && !this.#configs.get(Config.LoadExtension))
      throw invalidState("Cannot enable extension loading because it was disabled at database creation.");
    this.#configure(Config.LoadExtension, allows as boolean);
  }

  loadExtension(path: unknown, entryPoint?: unknown): void {
    const connection = this.#open;
    if (!this.#configs.get(Config.LoadExtension)) throw invalidState("extension loading is not allowed");
    const entry = entryPoint === undefined ? null : argument(entryPoint, "entryPoint", "string");
    if (lib.sqlite3_load_extension(connection, argument(path, "path", "string"), entry, first.holding(0)) === Status.Ok)
      return;
    const message = first.word === 0 ? "Cannot load the extension" : $foreignText(first.word, -1);
    lib.sqlite3_free(first.word);
    throw plainError("ERR_LOAD_SQLITE_EXTENSION", message);
  }

  serialize(name: unknown = "main"): Uint8Array {
    const connection = this.#open;
    const schema = argument(name, "dbName", "string");
    const address = connection.run(() => lib.sqlite3_serialize(connection, schema, first, 0));
    if (address === 0 && first.word !== 0) throw connection.error();
    const bytes = copyBytes(address, first.word);
    lib.sqlite3_free(address);
    return bytes;
  }

  deserialize(given: unknown, options?: unknown): void {
    const [bytes, name = "main"] = [
      argument(given, "buffer", "Uint8Array"),
      option(optionsOf(options), "dbName", "string"),
    ];
    const connection = this.#open;
    if (bytes.length === 0) throw typeError("ERR_INVALID_ARG_VALUE", 'The "buffer" argument must not be empty.');
    connection.retireStatements();
    const address = lib.sqlite3_malloc64(bytes.length);
    if (address === 0) throw new RangeError("Array buffer allocation failed");
    $copyToForeign(address, bytes);
    connection.check(
      connection.run(() =>
        lib.sqlite3_deserialize(connection, name, address, bytes.length, bytes.length, OWNED_AND_GROWING),
      ),
    );
  }
}
