// Copying a database to a file, on the worker threads.
import { runPromised, type Steps } from "../foreign/steps.ts";
import { typeError } from "../internal/errors.ts";
import { option, optionsOf, pathArgument } from "./arguments.ts";
import { Connection, OpenFlag, sqliteError } from "./connection.ts";
import { connectionOf, DatabaseSync } from "./database.ts";
import { lib, Status } from "./library.ts";

const DEFAULT_RATE = 100;

function* copyPages(job: int, rate: int, progress: Callable | undefined): Steps<int> {
  for (;;) {
    const status = yield { target: lib.sqlite3_backup_step, args: [job, rate] };
    const totalPages = lib.sqlite3_backup_pagecount(job);
    if (status === Status.Done) return totalPages;
    if (status !== Status.Ok && status !== Status.Busy && status !== Status.Locked) throw sqliteError(status);
    progress?.({ totalPages, remainingPages: lib.sqlite3_backup_remaining(job) });
  }
}

export function backup(database: unknown, path: unknown, given: unknown = undefined): Promise<int> {
  if (!(database instanceof DatabaseSync))
    throw typeError("ERR_INVALID_ARG_TYPE", 'The "sourceDb" argument must be an object.');
  const [source, file, options] = [connectionOf(database), pathArgument(path, "destination"), optionsOf(given)];
  const [rate, progress] = [
    option(options, "rate", "integer") || DEFAULT_RATE,
    option(options, "progress", "function"),
  ];
  const [from = "main", to = "main"] = [option(options, "source", "string"), option(options, "target", "string")];
  function* steps(): Steps<int> {
    const target = new Connection(file, OpenFlag.ReadWrite | OpenFlag.Create);
    const job = lib.sqlite3_backup_init(target, to, source, from);
    source.users++;
    try {
      if (job === 0) throw target.error();
      return yield* copyPages(job, rate, progress);
    } finally {
      lib.sqlite3_backup_finish(job);
      source.users--;
      target.close();
    }
  }
  return runPromised(steps());
}
