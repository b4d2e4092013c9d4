// Template tags that run SQL, and keep the statements that were used last.
import { typeError } from "../internal/errors.ts";
import type { DatabaseSync } from "./database.ts";
import type { StatementSync } from "./statement.ts";

export class SQLTagStore {
  readonly #database: DatabaseSync;
  readonly #capacity: int;
  /** The oldest comes first. */
  readonly #statements = new Map<string, StatementSync>();

  constructor(database: DatabaseSync, capacity: int) {
    this.#database = database;
    this.#capacity = capacity;
  }

  #prepare(parts: unknown): StatementSync {
    if (!Array.isArray(parts) || parts.some((part) => typeof part !== "string"))
      throw typeError("ERR_INVALID_ARG_TYPE", "First argument must be an array of strings (template literal).");
    const sql = parts.join("?");
    const statement = this.#statements.get(sql) ?? this.#database.prepare(sql);
    this.#statements.delete(sql);
    this.#statements.set(sql, statement);
    if (this.#statements.size > this.#capacity) this.#statements.delete(this.#statements.keys().next().value!);
    return statement;
  }

  // The empty object keeps the first value from being taken for named parameters.
  get(parts: unknown, ...values: unknown[]): unknown {
    return this.#prepare(parts).get({}, ...values);
  }

  all(parts: unknown, ...values: unknown[]): unknown {
    return this.#prepare(parts).all({}, ...values);
  }

  iterate(parts: unknown, ...values: unknown[]): unknown {
    return this.#prepare(parts).iterate({}, ...values);
  }

  run(parts: unknown, ...values: unknown[]): unknown {
    return this.#prepare(parts).run({}, ...values);
  }

  clear(): void {
    this.#statements.clear();
  }

  get size(): int {
    return this.#statements.size;
  }

  get capacity(): int {
    return this.#capacity;
  }

  get db(): DatabaseSync {
    return this.#database;
  }
}
