// What generated code knows of the runtime's data. runtime/layout_checks.c checks each against its C definition.

/* oxlint-disable typescript/no-duplicate-enum-values -- the fields are of different structures */

/** Where a field lies in its structure, in bytes. */
export enum Offset {
  Kind = 4,
  Flags = 5,
  /** Of an object's fields and of a storage's items. */
  FirstWord = 8,
  ShapeProto = 0,
  ShapeOwner = 56,
  ShapeFlags = 77,
  ShapeFamily = 84,
  ShapeKnownFields = 88,
  CodeCall = 0,
  CodeConstruct = 8,
  FunctionCode = 16,
  FunctionEnv = 24,
  ArrayElements = 16,
  ArrayLength = 24,
  ArrayCapacity = 28,
  StringLength = 8,
  StringChars = 16,
  ViewBuffer = 16,
  ViewData = 32,
  ViewLength = 40,
  BufferIrregular = 40,
  CacheInlineShape = 0,
  CacheShape = 8,
  CacheAccess = 12,
  CacheIndex = 14,
  CacheValue = 16,
  BackoffWait = 4,
  NurseryLimit = 8,
  CoroutineCode = 8,
  CoroutineState = 16,
  CoroutineDirtySince = 24,
  CoroutineFrame = 32,
  ResumableHasHandlers = 12,
  HandlerOuter = 168,
  ActivationOuter = 8,
  ActivationIterators = 16,
}

export enum Size {
  Cache = 32,
  Shape = 112,
  Array = 32,
  Backoff = 16,
  Handler = 192,
  Activation = 24,
  /** The most that can be taken from the nursery in line. */
  SmallCell = 8192,
}

export enum Count {
  /** The caches that the reads, or the writes, of one key share. A shape's address picks one. */
  Ways = 64,
  KnownFields = 6,
  NearIterators = 32,
  SingleUnits = 256,
  /** What a handler keeps, on the processor that preserves the most. */
  SavedRegisters = 21,
}

/** Blocks of the heap, by their number in the address space. */
export enum HeapBlock {
  Shift = 15,
  Count = 0x200000,
}

/** The values that are neither cells nor numbers, and the marks of runtime/control/iterate.h. */
export enum Word {
  Null = 0x02,
  False = 0x06,
  True = 0x07,
  Undefined = 0x0a,
  Hole = 0x12,
  StepsTable = 0x22,
  StepsSequence = 0x32,
  StepsGenerator = 0x42,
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
  OverflowAccess = 4,
  ConstantAccess = 5,
  InheritedAccessorAccess = 6,
  AddAccess = 7,
  InlineAccessorAccess = 11,
  /** No shape lies at this address, so no cache has it. */
  NoShape = 1,
  DictionaryShape = 1,
  WatchedShape = 8,
  LazyShape = 16,
  TypedShape = 32,
  IrregularShape = 128,
  /** What a fast version gives in place of a boolean, once it has exited and has something else. */
  OddBoolean = 2,
}

/** The counters of `--stats`, in order. */
export enum Counter {
  FastEntries,
  GuardsRun,
  RuntimeCalls,
  BarriersRun,
  FastSteps,
  GenericSteps,
}

/** How an exit's program gives a value. See runtime/control/exit.c. */
export enum ExitValue {
  // These take the next raw word.
  Boxed,
  Int,
  Int32,
  Uint32,
  Double,
  Boolean,
  /** The result of a direct call, which may be the mark for an odd one. */
  IntResult,
  DoubleResult,
  BooleanResult,
  // These are followed by four bytes that lead to it, by a number, by a number that is an int32, and by eight bytes.
  Address,
  Small,
  BoxedInt32,
  Wide,
}

/** What an exit makes. */
export enum ExitObject {
  Object,
  Unborn,
  Array,
  Env,
  Closure,
  Choice,
}

/** Where the code generator has left a raw word: a register by its number, or a word below the frame pointer. */
export enum ExitPlace {
  FirstSlot = 32,
}
