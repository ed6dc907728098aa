import type { Change } from "../changes";
import type { Cursor, Finder, Insertion, SourceDocument } from "../document";
import { refuse } from "../error";
import type { JsonPath } from "../path";
import { applyEdits, type Span, type TextEdit } from "../text-edits";
import { loneWordAt } from "../typing";
import { asObject, type JsonValue } from "../value";
import { writeCopy } from "./copies";
import { typingAt } from "./cursor";
import { isAsMeant, valueAfter } from "./outcome";
import { parse, type ParsedYaml } from "./parse";
import { Plan } from "./plan";
import { Printer } from "./printer";
import { type ReaderName, READERS } from "./readers";
import { reparse } from "./reparse";
import { cursorFor, withTabStops } from "./snippets";
import { DEFAULT_STYLES } from "./style";
import { YamlTree } from "./tree";
import { isMergeKey } from "./values";
import { Writer } from "./writer";

export function parseYaml(text: string, reader: ReaderName): YamlSource {
  return new YamlSource(parse(text, READERS[reader]));
}

export class YamlSource extends YamlTree implements SourceDocument {
  /** Never a fault here: both readers take `.inf` and `.nan`. */
  readonly nonFinite: readonly Span[] = [];
  private readonly matches = new Map<Finder, readonly Span[]>();
  /** `print` has parsed its result, which the caller is about to ask `withText` for. */
  private lastPrinted: YamlSource | undefined;

  /** While the text has errors, `lastSound` is the version that a keystroke is measured against. */
  constructor(
    parsed: ParsedYaml,
    private readonly lastSound?: ParsedYaml,
  ) {
    super(parsed);
  }

  keysAt(path: JsonPath): string[] {
    const members = this.originAt(path)?.children ?? [];
    return members.some(isMergeKey) ? Object.keys(asObject(this.valueAt(path))) : members.map(({ name }) => name);
  }

  comments(): Span[] {
    return [...this.parsed.comments];
  }

  mayHaveKey(key: string): boolean {
    return this.text.includes(key) || /\\(?:x|u00|U0{6})[5-7]/.test(this.text);
  }

  search<T extends Span>(find: Finder<T>): readonly T[] {
    if (!this.matches.has(find)) this.matches.set(find, find(this.text));
    return this.matches.get(find) as readonly T[];
  }

  cursorAt(offset: number): Cursor | undefined {
    const typing = loneWordAt(this.text, offset) ? undefined : typingAt(this, offset, (text) => this.withText(text));
    return typing && cursorFor(this, typing, offset);
  }

  beginAt(offset: number, value: JsonValue): Insertion | undefined {
    const span = loneWordAt(this.text, offset);
    return span && { span, ...withTabStops(this.textFor(value).trimEnd()) };
  }

  textFor(value: JsonValue): string {
    return `${new Writer(this.reader, DEFAULT_STYLES[this.reader.name]).value(value, { indent: -1 }).text}\n`;
  }

  /** The edited text is read again, and is given out only if the application would read it as was meant. */
  print(changes: readonly Change[]): TextEdit[] {
    if (changes.length === 0 || !this.root) return [];
    const { root, reader } = this;
    const plan = Plan.of(changes);
    const meant = valueAfter(root.value, plan, reader);
    for (const avoidsBlocks of [false, true]) {
      const style = avoidsBlocks ? { ...this.style, usesBlocks: false } : this.style;
      const writer: Writer = new Writer(reader, style, (copy, spot) =>
        writeCopy(this, writer, copy, spot, avoidsBlocks),
      );
      const edits = new Printer(this, writer, avoidsBlocks).print(root, plan);
      const edited = this.withText(applyEdits(this.text, edits));
      if (edited.errors.length > 0 || !isAsMeant(edited.value, meant, root.value, reader)) continue;
      this.lastPrinted = edited;
      return edits;
    }
    refuse(
      this.parsed.isLinked
        ? "The value has an anchor, so editing it would also change the aliases that stand for it. Write those out first."
        : "This edit cannot be written without changing how the YAML around it is read. Make it by hand.",
    );
  }

  withText(text: string): YamlSource {
    const known = [this, this.lastPrinted].find((each) => each?.text === text);
    this.lastPrinted = undefined;
    if (known) return known;
    const sound = this.errors.length === 0 ? this.parsed : this.lastSound;
    const parsed = (sound && reparse(sound, text)) ?? parse(text, this.reader);
    return new YamlSource(parsed, parsed.errors.length > 0 ? sound : undefined);
  }

  // Parsing has already checked the depth and built the tree.
  enforceDepthLimit(): void {}
  index(): void {}
}
