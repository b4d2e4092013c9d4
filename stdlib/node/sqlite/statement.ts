// Prepared statements.
import { bytesOf } from "../buffer/bytes.ts";
import { first, type Resource } from "../foreign/memory.ts";
import { illegalConstructor, invalidValue, typeError } from "../internal/errors.ts";
import { argument, invalidState, option } from "./arguments.ts";
import { Connection } from "./connection.ts";
import { exact, lib, Status } from "./library.ts";
import { COLUMN, PARAMETER, readValue, UNSUPPORTED, writeValue } from "./values.ts";

export interface Habits {
  readBigInts: boolean;
  returnArrays: boolean;
  allowBareNamedParameters: boolean;
  allowUnknownNamedParameters: boolean;
}

export const USUAL_HABITS: Habits = {
  readBigInts: false,
  returnArrays: false,
  allowBareNamedParameters: true,
  allowUnknownNamedParameters: false,
};

export function readHabits(options: Indexable, usual: Habits): Habits {
  const entries = Object.entries(usual).map(([name, value]) => [name, option(options, name, "boolean") ?? value]);
  return Object.fromEntries(entries);
}

const COUNTERS: Record<string, int | undefined> = {
  fullscanStep: 1,
  sort: 2,
  autoindex: 3,
  vmStep: 4,
  reprepare: 5,
  run: 6,
  filterMiss: 7,
  filterHit: 8,
  memused: 99,
};

const stepResult = (done: boolean, value: unknown): IteratorResult<unknown> =>
  ({ __proto__: null, done, value }) as IteratorResult<unknown>;

export class StatementSync {
  readonly #connection: Connection;
  readonly #statement: Resource;
  readonly #generation: int;
  readonly #habits: Habits;
  /** With their prefixes. The first is a placeholder, since SQLite counts from 1. */
  readonly #parameters: (string | undefined)[];
  #columns: string[] = [];
  /** How often SQLite had compiled it again when the columns were read. */
  #columnsVersion: int = -1;
  /** Counts the times that it was started, so that an iterator notices. */
  #runs: int = 0;
  #isStepping = false;

  constructor(connection: Connection, sql: string, habits: Habits) {
    if (!(connection instanceof Connection)) throw illegalConstructor();
    // A callback may use the slot, but SQLite writes it last.
    connection.check(connection.run(() => lib.sqlite3_prepare_v2(connection, sql, -1, first, null)));
    if (first.word === 0) throw typeError("ERR_INVALID_ARG_VALUE", "The SQL query contains no statements.");
    const statement = (this.#statement = connection.adopt(first.word, lib.sqlite3_finalize));
    this.#connection = connection;
    this.#generation = connection.generation;
    this.#habits = habits;
    const length = lib.sqlite3_bind_parameter_count(statement) + 1;
    this.#parameters = Array.from({ length }, (_, index) => lib.sqlite3_bind_parameter_name(statement, index));
  }

  get #address(): int {
    const isCurrent = this.#connection.isOpen && this.#connection.generation === this.#generation;
    if (!isCurrent || this.#statement.address === 0) throw invalidState("statement has been finalized");
    return this.#statement.address;
  }

  get #idleAddress(): int {
    if (this.#isStepping) throw invalidState("statement is already being executed");
    return this.#address;
  }

  #bind(index: int, value: unknown): void {
    const status = writeValue(PARAMETER, value, this.#idleAddress, index) as int;
    if (status === UNSUPPORTED)
      throw typeError("ERR_INVALID_ARG_TYPE", `Provided value cannot be bound to SQLite parameter ${index}.`);
    this.#connection.check(status);
  }

  #indexOf(name: string): int {
    const parameters = this.#parameters;
    const index = parameters.indexOf(name);
    if (index > 0 || !this.#habits.allowBareNamedParameters) return index;
    const [match, rival] = parameters.filter((each) => each?.slice(1) === name);
    if (rival === undefined) return match === undefined ? -1 : parameters.indexOf(match);
    throw invalidState(
      `Cannot create bare named parameter '${name}' because of conflicting names '${match}' and '${rival}'.`,
    );
  }

  #start(args: unknown[]): void {
    this.#reset();
    lib.sqlite3_clear_bindings(this.#address);
    const [named] = args;
    const hasNamed = typeof named === "object" && named !== null && !bytesOf(named);
    for (const [name, value] of hasNamed ? Object.entries(named) : []) {
      const index = this.#indexOf(name);
      if (index > 0) this.#bind(index, value);
      else if (!this.#habits.allowUnknownNamedParameters) throw invalidState(`Unknown named parameter '${name}'`);
    }
    for (let position = hasNamed ? 1 : 0, index = 1; position < args.length; position++) {
      while (this.#parameters[index] !== undefined && this.#parameters[index]![0] !== "?") index++;
      this.#bind(index++, args[position]);
    }
  }

  #reset(): int {
    const address = this.#idleAddress;
    this.#runs++;
    return this.#connection.run(() => lib.sqlite3_reset(address));
  }

  /** Whether there is a row. */
  #step(): boolean {
    const address = this.#idleAddress;
    this.#isStepping = true;
    try {
      const status = this.#connection.run(() => lib.sqlite3_step(address));
      if (status !== Status.Row && status !== Status.Done) throw this.#connection.error();
      return status === Status.Row;
    } finally {
      this.#isStepping = false;
    }
  }

  #columnNames(): string[] {
    const address = this.#address;
    const version = lib.sqlite3_stmt_status(address, COUNTERS.reprepare, false);
    if (version !== this.#columnsVersion)
      this.#columns = Array.from({ length: lib.sqlite3_column_count(address) }, (_, index) =>
        lib.sqlite3_column_name(address, index)!,
      );
    this.#columnsVersion = version;
    return this.#columns;
  }

  #row(names: string[]): object {
    const { readBigInts, returnArrays } = this.#habits;
    const address = this.#address;
    const row = returnArrays ? [] : Object.create(null);
    for (let i = 0; i < names.length; i++)
      row[returnArrays ? i : names[i]] = readValue(COLUMN, address, i, readBigInts);
    return row;
  }

  /** Resetting commits, unless a transaction is open, and that may fail too. */
  #execute<Result>(args: unknown[], collect: () => Result): Result {
    this.#start(args);
    let result: Result;
    try {
      result = collect();
    } catch (error) {
      this.#reset();
      throw error;
    }
    this.#connection.check(this.#reset());
    return result;
  }

  all(...args: unknown[]): object[] {
    return this.#execute(args, () => {
      const rows = [];
      for (let names; this.#step();) rows.push(this.#row((names ??= this.#columnNames())));
      return rows;
    });
  }

  get(...args: unknown[]): object | undefined {
    return this.#execute(args, () => (this.#step() ? this.#row(this.#columnNames()) : undefined));
  }

  run(...args: unknown[]): { changes: int | bigint; lastInsertRowid: int | bigint } {
    this.#execute(args, () => this.#step());
    const { address } = this.#connection;
    const changes = lib.sqlite3_changes64(address);
    if (this.#habits.readBigInts)
      return { changes: BigInt(changes), lastInsertRowid: exact.sqlite3_last_insert_rowid(address) };
    return { changes, lastInsertRowid: lib.sqlite3_last_insert_rowid(address) };
  }

  iterate(...args: unknown[]): object {
    this.#start(args);
    const run = this.#runs;
    let isDone = false;
    const finish = (): IteratorResult<unknown> => {
      if (!isDone && run === this.#runs) this.#reset();
      isDone = true;
      return stepResult(true, null);
    };
    const next = (): IteratorResult<unknown> => {
      if (isDone) return finish();
      if (run !== this.#runs) throw invalidState("iterator was invalidated");
      return this.#step() ? stepResult(false, this.#row(this.#columnNames())) : finish();
    };
    return Object.assign(Object.create(Iterator.prototype), { next, return: finish });
  }

  columns(): object[] {
    const address = this.#address;
    return this.#columnNames().map((name, index) => ({
      __proto__: null,
      column: lib.sqlite3_column_origin_name(address, index) ?? null,
      database: lib.sqlite3_column_database_name(address, index) ?? null,
      name,
      table: lib.sqlite3_column_table_name(address, index) ?? null,
      type: lib.sqlite3_column_decltype(address, index) ?? null,
    }));
  }

  get sourceSQL(): string {
    return lib.sqlite3_sql(this.#address)!;
  }

  get expandedSQL(): string {
    const address = lib.sqlite3_expanded_sql(this.#address);
    if (address === 0)
      throw Object.assign(new Error("Expanded SQL text would exceed configured limits"), { code: "ERR_SQLITE_ERROR" });
    const text = $foreignText(address, -1);
    lib.sqlite3_free(address);
    return text;
  }

  stat(counter: unknown): int {
    if (!Object.hasOwn(COUNTERS, argument(counter, "counter", "string"))) throw invalidValue("counter", counter);
    return lib.sqlite3_stmt_status(this.#address, COUNTERS[counter as string], false);
  }

  resetStats(): void {
    for (const counter of Object.values(COUNTERS)) lib.sqlite3_stmt_status(this.#address, counter, true);
    this.#columnsVersion = -1;
  }

  #setHabit(name: keyof Habits, value: unknown, label: string = name): void {
    void this.#address;
    this.#habits[name] = argument(value, label, "boolean");
  }

  setAllowBareNamedParameters(isEnabled: unknown): void {
    this.#setHabit("allowBareNamedParameters", isEnabled);
  }

  setAllowUnknownNamedParameters(isEnabled: unknown): void {
    this.#setHabit("allowUnknownNamedParameters", isEnabled, "enabled");
  }

  setReadBigInts(isEnabled: unknown): void {
    this.#setHabit("readBigInts", isEnabled);
  }

  setReturnArrays(isEnabled: unknown): void {
    this.#setHabit("returnArrays", isEnabled);
  }

  close(): void {
    void this.#idleAddress;
    this.#statement.release();
  }

  [Symbol.dispose](): void {
    if (!this.#isStepping) this.#statement.release();
  }
}
