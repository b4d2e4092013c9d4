// Finds the uses of Intl that need data which the executable will not have.
import type * as ast from "oxc-parser";
import { droppedLocales } from "../driver/locale-data.ts";
import type { Module } from "../modules/graph.ts";
import { localeArguments, tagsIn } from "../modules/locale-uses.ts";
import { lastName } from "../modules/nearby-files.ts";
import { constantText, forEachNode, withoutTypes } from "../modules/walk.ts";
import { Likelihood, type Obstacle, placeOf } from "./finding.ts";

type Call = ast.CallExpression | ast.NewExpression;

const UNSPACED_LANGUAGE = /^(?:zh|yue|ja|th|lo|km|my)\b/i;

function asksForWords(options: ast.Node | undefined): boolean {
  const node = options && withoutTypes(options);
  return (
    node?.type === "ObjectExpression" &&
    node.properties.some((item) => item.type === "Property" && constantText(item.value) === "word")
  );
}

/** Whether it fails depends on the text, of which the locale is only a hint. */
function wordSegmenter({ source }: Module, call: Call): Obstacle[] {
  const [locales, options] = call.arguments;
  if (lastName(call.callee) !== "Segmenter" || !asksForWords(options)) return [];
  const isUnspaced = tagsIn(locales).some((tag) => UNSPACED_LANGUAGE.test(tag));
  const message = "ingot cannot find the words in scripts that have no spaces, such as Chinese, Japanese and Thai";
  const atMost = isUnspaced ? Likelihood.Probable : Likelihood.Possible;
  return [{ id: "missing-dictionary", message, ...placeOf(source, call), atMost }];
}

function droppedLocale({ source }: Module, call: Call, isDropped: (tag: string) => boolean): Obstacle[] {
  const [locales] = localeArguments(call);
  const tags = tagsIn(locales);
  if (!locales || !tags.every(isDropped)) return [];
  const message = `This gets the default locale, since --locales leaves out "${tags[0]}"`;
  return [{ id: "missing-locale", message, ...placeOf(source, locales), suggestion: "Add it to --locales." }];
}

/** `allowed` is what `--locales` names. */
export function missingLocaleData(modules: readonly Module[], allowed?: readonly string[]): Obstacle[] {
  const isDropped = allowed ? droppedLocales(allowed) : () => false;
  const found: Obstacle[] = [];
  for (const module of modules) {
    const tags = Object.values(module.words?.locales.tags ?? {}).flatMap((set) => [...set]);
    if (!module.words?.spelt.has("Segmenter") && !tags.some(isDropped)) continue;
    forEachNode(module.program, (node) => {
      if (node.type === "CallExpression" || node.type === "NewExpression")
        found.push(...wordSegmenter(module, node), ...droppedLocale(module, node, isDropped));
    });
  }
  return found;
}
