// The machine, its users, and this process's share of it. A call that can fail gives 0 or an errno.

/** @mutates */
declare function $systemNames(): [type: string, host: string, release: string, version: string, machine: string];
/** In bytes. @mutates */
declare function $totalMemory(): number;
/** @mutates */
declare function $freeMemory(): number;
/** 0 if there is none. @mutates */
declare function $containerMemoryLimit(): number;
/** @mutates */
declare function $containerMemoryCharged(): number;
/** In seconds. @mutates */
declare function $machineUptime(): number;
/** Over the last 1, 5 or 15 minutes. @mutates */
declare function $loadAverage(index: int): number;
/** @mutates */
declare function $usableProcessors(): int;
/** Times are in milliseconds. @mutates */
declare function $processors(): [
  model: string,
  megahertz: number,
  user: number,
  nice: number,
  system: number,
  idle: number,
  interrupts: number,
][];
/** Or a negated errno. `hardware` has a character for each byte. @mutates */
declare function $networkAddresses():
  | [name: string, address: string, mask: string, hardware: string, isLoopback: boolean, zone: int][]
  | int;
/** @mutates */
declare function $getPriority(pid: int): [errno: int, priority: int];
/** @mutates */
declare function $setPriority(pid: int, priority: int): int;

/** Each has a character for each byte. @mutates */
declare function $userEntry(user: int): [name: string, home: string, shell: string] | undefined;
/** -1 if nobody has the name. @mutates */
declare function $userNumber(name: string): int;
/** @mutates */
declare function $groupNumber(name: string): int;
/** @mutates */
declare function $supplementaryGroups(): int[];
/** @mutates */
declare function $setSupplementaryGroups(groups: int[]): int;
/** Makes the supplementary groups those of the user, and one more. @mutates */
declare function $joinGroupsOf(user: string, group: int): int;
/** @mutates */
declare function $setUser(user: int, onlyEffective: boolean): int;
/** @mutates */
declare function $setGroup(group: int, onlyEffective: boolean): int;
