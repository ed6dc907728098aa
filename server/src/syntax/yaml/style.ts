import { LINE_WIDTH } from "./folding";
import { isOneLine } from "./lines";
import { findNode, type YamlNode } from "./node";
import type { ParsedYaml } from "./parse";
import type { ReaderName } from "./readers";

/** How a file lays out its YAML, for the text that is added to it. */
export interface Style {
  lineBreak: string;
  /** From the column of a key to that of the map, or the list, below it. */
  mapStep: number;
  listStep: number;
  /** From the column of a dash to that of the collection that it holds. */
  itemStep: number;
  /** That collection begins on the line of the dash. */
  isCompact: boolean;
  emptyMap: string;
  emptyList: string;
  /** Inside the braces of a map on one line. */
  padding: string;
  quote: "single" | "double";
  /** Words are quoted even where they need not be. */
  quotesValues: boolean;
  quotesKeys: boolean;
  /** A text of several lines is written below a `|`. */
  usesBlocks: boolean;
  /** A long text goes on over several lines. */
  folds: boolean;
  sortsKeys: boolean;
}

const COMMON = {
  lineBreak: "\n",
  mapStep: 2,
  itemStep: 2,
  quote: "single",
  quotesValues: false,
  quotesKeys: false,
  sortsKeys: false,
} as const;

/** As each application writes. */
export const DEFAULT_STYLES: Record<ReaderName, Style> = {
  pyyaml: {
    ...COMMON,
    listStep: 0,
    isCompact: true,
    emptyMap: "{}",
    emptyList: "[]",
    padding: "",
    usesBlocks: false,
    folds: true,
  },
  symfony: {
    ...COMMON,
    listStep: 2,
    isCompact: false,
    emptyMap: "{  }",
    emptyList: "{  }",
    padding: " ",
    usesBlocks: true,
    folds: false,
  },
};

/** The style is read from this many of the first values. */
const SAMPLE = 2000;
/** Fewer maps than this could have sorted keys by chance. */
const MIN_SORTED_MAPS = 4;

export function styleOf({ text, root, reader }: ParsedYaml): Style {
  const usual = DEFAULT_STYLES[reader.name];
  const sample: YamlNode[] = [];
  if (root) findNode(root, (node) => sample.push(node) === SAMPLE);
  const sourceOf = (node: YamlNode | undefined): string | undefined => node && text.slice(node.start, node.end);
  const nested = (outer: string, inner?: string): YamlNode | undefined =>
    sample.find((node) => node.isBlockCollection && node.parent?.kind === outer && node.kind === (inner ?? node.kind));
  const stepTo = (node: YamlNode | undefined): number | undefined => node && node.column - node.indent;
  const inBrackets = (kind: string, isEmpty: boolean): string | undefined =>
    sourceOf(
      sample.find(
        (node) =>
          node.isFlow && node.kind === kind && (node.children.length === 0) === isEmpty && isOneLine(text, node),
      ),
    );

  const item = nested("list");
  const mapStep = stepTo(nested("map", "map")) ?? (stepTo(nested("map", "list")) || usual.mapStep);
  const [emptyMap, flowMap] = [inBrackets("map", true), inBrackets("map", false)];
  const texts = sample.filter(({ kind, value }) => kind !== "alias" && typeof value === "string");
  const isKey = (node: YamlNode): boolean => node.name === "" && node.slot === undefined && node.parent?.kind === "map";
  const maps = sample.filter(({ kind, children }) => kind === "map" && children.length > 2);
  const words = texts.filter(({ value }) => /^[a-z][a-z_]{5,}$/i.test(value as string));
  const isQuoted = (node: YamlNode): boolean => node.isQuoted;
  const freelyQuoted = texts.filter((node) => isQuoted(node) && !/['"\\\n]/.test(sourceOf(node)!.slice(1, -1)));
  return {
    lineBreak: /\r\n|\n|\r/.exec(text)?.[0] ?? usual.lineBreak,
    mapStep,
    listStep: stepTo(nested("map", "list")) ?? (usual.listStep && mapStep),
    itemStep: Math.max(stepTo(item) ?? (usual.isCompact ? usual.itemStep : mapStep), 2),
    isCompact: item ? isOneLine(text, { start: item.head, end: item.start }) : usual.isCompact,
    emptyMap: emptyMap ?? usual.emptyMap,
    emptyList: inBrackets("list", true) ?? ((emptyMap ?? usual.emptyMap) === usual.emptyList ? usual.emptyList : "[]"),
    padding: flowMap === undefined ? usual.padding : flowMap.startsWith("{ ") ? " " : "",
    quote: isMostly(freelyQuoted, ({ kind }) => kind === "double") ? "double" : "single",
    quotesValues: isMostly(
      words.filter((node) => !isKey(node)),
      isQuoted,
    ),
    quotesKeys: isMostly(words.filter(isKey), isQuoted),
    usesBlocks: usual.usesBlocks || texts.some(({ kind }) => kind === "block"),
    folds: usual.folds && !texts.some((node) => isOneLine(text, node) && sourceOf(node)!.includes(" ", 2 * LINE_WIDTH)),
    sortsKeys: maps.length >= MIN_SORTED_MAPS && maps.filter(isSorted).length > maps.length * 0.9,
  };
}

export function isSorted({ children }: YamlNode): boolean {
  return children.every(({ name }, index) => index === 0 || children[index - 1]!.name < name);
}

function isMostly(nodes: readonly YamlNode[], passes: (node: YamlNode) => boolean): boolean {
  return nodes.filter(passes).length * 2 > nodes.length;
}
