import { Censor } from "../../compare/censor";
import { ComparedValue, digitsOf, isInexact } from "../../compare/compared-value";
import type { WorkflowFile } from "../../contract/dialect";
import { allNodes } from "../../contract/scope";
import type { Setting } from "../../graph/model";
import { MASK } from "../../secrets";
import type { SourceDocument } from "../../syntax/document";
import { isObject } from "../../syntax/value";
import { plural, printable } from "../../text/wording";

const MAX_TEXT = 200;
const MAX_NESTED_TEXT = 600;

/** Enough to hold a secret that begins inside the part that is shown. */
const MASKING_WINDOW = 10_000;

const PLAIN_NAME = /^[\p{L}\p{N}_][\p{L}\p{N}_:@/+-]*(?:\[\d+\])?$/u;

/** What the picture and the outlines may show of a file's text: short, on one line, and without secrets. */
export class Words {
  private readonly censor: Censor;
  private readonly document: SourceDocument;
  private readonly sources = new Map<Setting, SourceDocument>();
  /** Types, ports and ids come up again and again. */
  private readonly excerpts = new Map<string, string>();
  private readonly messages = new Map<string, string>();

  /** In a comparison, nodes of the `earlier` file are shown too. */
  constructor(file: WorkflowFile, earlier?: WorkflowFile) {
    this.censor = new Censor(earlier ? [file, earlier] : [file]);
    this.document = file.document;
    if (earlier)
      for (const node of allNodes(earlier)) for (const each of node.settings) this.sources.set(each, earlier.document);
  }

  /** For a label, where a line break is as good as a space. */
  label(text = ""): string {
    return printable(this.excerpt(text).replace(/[ \t\r\n]+/g, " ")).trim();
  }

  /** A finding's message, whole. */
  message(text: string): string {
    let message = this.messages.get(text);
    if (message === undefined) this.messages.set(text, (message = printable(this.censor.mask(text))));
    return message;
  }

  quoted(text: string): string {
    return printable(JSON.stringify(this.excerpt(text)));
  }

  /** An id or key: bare if it cannot be mistaken for the punctuation around it. */
  name(text: string): string {
    return PLAIN_NAME.test(this.excerpt(text)) ? this.excerpt(text) : this.quoted(text);
  }

  /** Close to JSON, with keys in order and integers exact. */
  value(setting: Setting): string {
    const { value, path, copies = [] } = setting;
    const document = this.sources.get(setting) ?? this.document;
    const root = new ComparedValue(document, undefined, document.value);
    if (copies.some((copy) => this.censor.isSecret(root.at(copy)))) return MASK;
    return this.write(
      new ComparedValue(document, undefined, value, root.at(path.slice(0, -1)), path.at(-1)),
      MAX_NESTED_TEXT,
    );
  }

  /** As `value`, but a string stands without quotes, and a gist for the whole. */
  valueLabel(setting: Setting): string {
    const written = this.value(setting);
    const text = setting.gist?.() || setting.value;
    return written !== MASK && typeof text === "string" ? this.label(text) : written;
  }

  private excerpt(text: string): string {
    let excerpt = this.excerpts.get(text);
    if (excerpt === undefined) {
      const masked = this.censor.mask(text.slice(0, MASKING_WINDOW));
      excerpt = masked.length > MAX_TEXT ? `${masked.slice(0, MAX_TEXT).replace(/\p{Cs}$/u, "")}…` : masked;
      this.excerpts.set(text, excerpt);
    }
    return excerpt;
  }

  private write(compared: ComparedValue, room: number): string {
    const { value = null } = compared;
    if (this.censor.isSecret(compared)) return MASK;
    if (typeof value === "string") {
      return this.quoted(value) + (value.length > MAX_TEXT ? ` (${plural(value.length, "character")})` : "");
    }
    if (Array.isArray(value)) {
      return `[${writeList(value, room, (_, index, left) => this.write(compared.child(index), left))}]`;
    }
    if (!isObject(value)) return isInexact(value) ? this.excerpt(digitsOf(compared)) : String(value);
    const writeMember = (key: string, _: number, left: number): string =>
      `${this.name(key)}: ${this.write(compared.child(key), left - key.length)}`;
    return `{${writeList(Object.keys(value).sort(), room, writeMember)}}`;
  }
}

/** As many items as there is room for, and a count of the rest. */
function writeList<T>(
  items: readonly T[],
  room: number,
  write: (item: T, index: number, room: number) => string,
): string {
  let text = "";
  for (const [index, item] of items.entries()) {
    if (index > 0) text += ", ";
    if (text.length >= room) return `${text}… ${items.length - index} more`;
    text += write(item, index, room - text.length - 2);
  }
  return text;
}
