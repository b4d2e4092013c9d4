// What assembled code knows of the runtime's data. runtime/assembled.c checks each against its C definition.

/* oxlint-disable typescript/no-duplicate-enum-values -- the fields are of different structures */

/** Where a field lies in its structure, in bytes. */
export enum Offset {
  Kind = 4,
  Flags = 5,
  /** Of an object's fields and of a storage's items. */
  FirstWord = 8,
  ShapeProto = 0,
  ShapeFieldKeys = 84,
  CodeCall = 0,
  CodeConstruct = 8,
  FunctionCode = 16,
  FunctionEnv = 24,
  ArrayElements = 16,
  ArrayLength = 24,
  StringLength = 8,
  CacheShape = 8,
  CacheAccess = 12,
  CacheValue = 16,
  BackoffWait = 4,
}

export enum Size {
  Cache = 32,
  Shape = 112,
}

/** The values that are neither cells nor numbers. */
export enum Word {
  Null = 0x02,
  False = 0x06,
  True = 0x07,
  Undefined = 0x0a,
  Hole = 0x12,
}

/** The first slots of a resumable function's frame. */
export enum Slot {
  Handler,
  NextEntry,
  Suspension,
  Sent,
  Resumption,
}

export enum Mark {
  Wide = 1,
  Atom = 2,
  Private = 32,
  ConstantAccess = 5,
}
