// node:sqlite, over the system's SQLite.
import { backup } from "./sqlite/backup.ts";
import { constants } from "./sqlite/constants.ts";
import { DatabaseSync } from "./sqlite/database.ts";
import { Session } from "./sqlite/sessions.ts";
import { StatementSync } from "./sqlite/statement.ts";

export { backup, constants, DatabaseSync, Session, StatementSync };

export default { DatabaseSync, StatementSync, Session, constants, backup };
