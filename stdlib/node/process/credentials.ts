// Changing the user and the groups that the process acts as.
import { describeErrno, invalidType, systemError } from "../../host/errors.ts";
import { integerIn, plainError, requireArray } from "../internal/errors.ts";

function requireIdentifier(id: unknown, name: string): asserts id is int | string {
  if (typeof id === "number") integerIn(id, name, 0, 2 ** 32 - 1);
  else if (typeof id !== "string") throw invalidType(name, "one of type number or string", id);
}

function unknownCredential(kind: "User" | "Group", id: unknown): Error {
  return plainError("ERR_UNKNOWN_CREDENTIAL", `${kind} identifier does not exist: ${id}`);
}

function toNumber(kind: "User" | "Group", id: unknown, name: string): int {
  requireIdentifier(id, name);
  if (typeof id === "number") return id;
  const number = id.includes("\0") ? -1 : kind === "User" ? $userNumber(id) : $groupNumber(id);
  if (number < 0) throw unknownCredential(kind, id);
  return number;
}

function check(errno: int, syscall: string): void {
  if (errno !== 0) throw systemError(`${$errorCode(errno)}, ${describeErrno(errno)}`, errno, syscall);
}

export function setuid(id: unknown): void {
  check($setUser(toNumber("User", id, "id"), false), "setuid");
}

export function seteuid(id: unknown): void {
  check($setUser(toNumber("User", id, "id"), true), "seteuid");
}

export function setgid(id: unknown): void {
  check($setGroup(toNumber("Group", id, "id"), false), "setgid");
}

export function setegid(id: unknown): void {
  check($setGroup(toNumber("Group", id, "id"), true), "setegid");
}

export function setgroups(groups: unknown): void {
  requireArray(groups, "groups");
  check(
    $setSupplementaryGroups(Array.from(groups, (id, index) => toNumber("Group", id, `groups[${index}]`))),
    "setgroups",
  );
}

export function initgroups(user: unknown, extraGroup: unknown): void {
  requireIdentifier(user, "user");
  const group = toNumber("Group", extraGroup, "extraGroup");
  const name = typeof user === "string" ? user : $userEntry(user)?.[0];
  if (name === undefined || name.includes("\0")) throw unknownCredential("User", user);
  check($joinGroupsOf(name, group), "initgroups");
}
