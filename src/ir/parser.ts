// Reads the text that printer.ts writes, so that a test can give one pass exactly the graph that it means.
//
// The text does not say where a state resumes, nor all that is known of a value's type. A parsed graph is fit for
// passes and the verifier, and not for the code generator.
import { Kind } from "../../layout/kinds.ts";
import type { Aux, Block, Func, Graph, Inst } from "./ir.ts";
import { type Op, OPS } from "./ops.ts";
import { remember } from "./remember.ts";
import {
  type Constant,
  type FieldRep,
  HOLE,
  keyOfConstant,
  type Rep,
  type ShapeSpec,
  Type,
  TYPE_OF_REP,
} from "./types.ts";

const INSTRUCTION = /^(?:(v\d+): (\w+) = )?(\w+) ?(.*)$/;
const OPERAND = /"(?:[^"\\]|\\.)*"|\{[^}]*\}|exit v\d+|[^\s,]+/g;
const NAMED_CONSTANTS = new Map<string, Constant>([
  ["undefined", undefined],
  ["null", null],
  ["true", true],
  ["false", false],
  ["hole", HOLE],
]);

function isOperand(word: string): boolean {
  return /^(?:v\d+$|["@]|-?\d|-?Infinity$|NaN$)/.test(word) || NAMED_CONSTANTS.has(word);
}

function parseConstant(word: string): Constant {
  if (NAMED_CONSTANTS.has(word)) return NAMED_CONSTANTS.get(word);
  if (word.startsWith("@")) return { cell: "closure", name: word.slice(1) };
  return word.startsWith('"') ? (JSON.parse(word) as string) : Number(word);
}

function parseShape(word: string): ShapeSpec {
  const fields = Array.from(word.matchAll(/(\w+): (\w+)/g));
  return {
    keys: fields.map(([, key]) => key),
    reps: fields.map(([, , rep]) => rep as FieldRep),
    capacity: fields.length,
  };
}

function parseType(word: string): Type {
  return word.split("|").reduce((type, name) => type | Type[name as keyof typeof Type], Type.None);
}

class Parser {
  private readonly values = new Map<string, Inst>();
  private readonly blocks = new Map<string, Block>();
  private readonly shapes = new Map<string, ShapeSpec>();
  /** A use may come before its definition. */
  private readonly pending: (() => void)[] = [];

  constructor(private readonly graph: Graph) {}

  private find<Item>(table: ReadonlyMap<string, Item>, name: string): Item {
    const item = table.get(name);
    if (item === undefined) throw new SyntaxError(`${name} is not defined`);
    return item;
  }

  private parseAux(op: Op, words: readonly string[]): Aux {
    const aux: Aux = {};
    const wanted: readonly string[] = OPS[op].aux ?? [];
    for (const word of words) {
      if (word.startsWith("{")) aux.shape = remember(this.shapes, word, () => parseShape(word));
      else if (wanted.includes("value") && !("value" in aux)) aux.value = parseConstant(word);
      else if (word.startsWith('"')) aux.key = keyOfConstant(parseConstant(word));
      else if (/^\d+$/.test(word)) aux.index = Number(word);
      else if (wanted.includes("types")) aux.types = parseType(word);
      else if (word in Kind) aux.kind = Kind[word as keyof typeof Kind];
      else if (word in OPS) aux.virtual = word as Op;
      else aux[wanted.includes("variable") ? "variable" : "func"] = word;
    }
    return aux;
  }

  private parseInst(block: Block, line: string): void {
    const [, name, rep, op, operands] = INSTRUCTION.exec(line) ?? [];
    if (!Object.hasOwn(OPS, op)) throw new SyntaxError(`not an instruction: ${line}`);
    const info = OPS[op as Op];
    const words = [...(operands.match(OPERAND) ?? [])];
    const exit = words.at(-1)?.startsWith("exit ") ? words.pop()!.slice("exit ".length) : undefined;
    const targets = info.terminator ? words.filter((word) => /^b\d+$/.test(word)) : [];
    const args = info.rest === undefined ? words.slice(0, info.args.length) : words.filter(isOperand);
    const aux = this.parseAux(op as Op, words.slice(args.length, words.length - targets.length));
    const inst = block.append(this.graph.newInst(op as Op, [], aux));
    inst.rep = (rep as Rep | undefined) ?? "none";
    inst.type = TYPE_OF_REP[inst.rep] ?? (info.refines ? aux.types : undefined) ?? inst.type;
    if (name) this.values.set(name, inst);
    this.pending.push(() => {
      inst.args = args.map((arg) =>
        /^v\d/.test(arg) ? this.find(this.values, arg) : this.graph.constant(parseConstant(arg)),
      );
      inst.state = exit === undefined ? undefined : this.find(this.values, exit);
      for (const target of targets) block.linkTo(this.find(this.blocks, target));
      if (op === "State") inst.aux = { resume: { func: { name: aux.func } as Func, at: inst, live: [...inst.args] } };
    });
  }

  run(text: string): void {
    for (const line of text.split("\n").map((each) => each.trim())) {
      if (/^b\d+:$/.test(line)) this.blocks.set(line.slice(0, -1), this.graph.newBlock());
      else if (line !== "") this.parseInst(this.graph.blocks.at(-1)!, line);
    }
    for (const link of this.pending) link();
  }
}

/** Fills an empty graph. The text has no title, and a block's predecessors are in the order of their jumps. */
export function parseGraph(graph: Graph, text: string): void {
  new Parser(graph).run(text);
}
