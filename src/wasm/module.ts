// A WebAssembly module, as its binary form describes it.

/** By their codes. */
export enum ValueType {
  ExnRef = 0x69,
  ExternRef = 0x6f,
  FuncRef = 0x70,
  V128 = 0x7b,
  F64,
  F32,
  I64,
  I32,
}

export const isReference = (type: ValueType): boolean => type <= ValueType.FuncRef;

export interface FunctionType {
  readonly params: readonly ValueType[];
  readonly results: readonly ValueType[];
}

export function areSameTypes(left: readonly ValueType[], right: readonly ValueType[]): boolean {
  return left.length === right.length && left.every((type, index) => type === right[index]);
}

export enum ExternalKind {
  Function,
  Table,
  Memory,
  Global,
  Tag,
}

export const PAGE_BYTES = 65_536;
export const MAX_PAGES = 65_536;

export interface Limits {
  readonly minimum: number;
  readonly maximum: number | undefined;
}

/** A step of a constant expression. A float or a vector is its bytes, so that a NaN keeps its payload. */
export type ConstantStep =
  | { readonly kind: "value"; readonly value: number | bigint | Uint8Array | null }
  | { readonly kind: "global" | "function"; readonly index: number }
  | { readonly kind: "add" | "subtract" | "multiply" };
export type Constant = readonly ConstantStep[];

export interface TableType extends Limits {
  readonly element: ValueType;
  readonly initial?: Constant;
}

export interface GlobalType {
  readonly type: ValueType;
  readonly isMutable: boolean;
  /** An import has none. */
  readonly initial?: Constant;
}

export interface Export {
  readonly name: string;
  readonly kind: ExternalKind;
  /** Among those of its kind, of which the imports come first. */
  readonly index: number;
}

export interface Import extends Export {
  readonly module: string;
}

/** Where a segment is copied to when the module is instantiated. */
export interface Placement {
  readonly index: number;
  readonly offset: Constant;
}

export interface ElementSegment {
  readonly type: ValueType;
  readonly items: readonly Constant[];
  readonly placement: Placement | undefined;
  /** It only names the functions that code may refer to. */
  readonly isDeclaration: boolean;
}

export interface DataSegment {
  readonly bytes: Uint8Array;
  readonly placement: Placement | undefined;
}

export interface Body {
  readonly start: number;
  readonly end: number;
}

export class WasmModule {
  readonly types: FunctionType[] = [];
  readonly imports: Import[] = [];
  readonly exports: Export[] = [];
  /** These two hold indices of types. */
  readonly functions: number[] = [];
  readonly tags: number[] = [];
  readonly tables: TableType[] = [];
  readonly memories: Limits[] = [];
  readonly globals: GlobalType[] = [];
  readonly elements: ElementSegment[] = [];
  readonly data: DataSegment[] = [];
  readonly bodies: Body[] = [];
  readonly customSections: { readonly name: string; readonly bytes: Uint8Array }[] = [];
  /** The functions that are named outside any body. */
  readonly declaredFunctions = new Set<number>();
  importedFunctionCount = 0;
  start: number | undefined = undefined;
  dataCount: number | undefined = undefined;

  constructor(readonly bytes: Uint8Array) {}

  typeOfFunction(index: number): FunctionType {
    return this.types[this.functions[index]];
  }
}

/** The name of the error that is thrown for a module that is malformed, is invalid or needs what ingot lacks. */
export const INVALID_MODULE = "InvalidModule";
