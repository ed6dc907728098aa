import { existsSync, writeFileSync } from "node:fs";
import { dirname, relative, resolve, sep } from "node:path";
import shape from "../../../schemas/flowsift-baseline.schema.json?shape";
import type { BaselineEntry } from "../contract/options";
import { describeSchemaError } from "../contract/schema-wording";
import { schemaErrorsOf } from "../contract/shape";
import { parseJson } from "../syntax";
import { FlowsiftError, messageOf } from "../syntax/error";
import { LineIndex } from "../syntax/lines";
import { groupBy } from "../util/collections";
import { readText, writeText } from "./files";
import { attempt } from "./system-errors";

const VERSION = 1;

interface StoredEntry extends BaselineEntry {
  file: string;
}

/** A baseline file. It is read when first needed. */
export class Baseline {
  private stored?: { text: string; entries: Map<string, readonly BaselineEntry[]> };
  private readonly updates = new Map<string, readonly BaselineEntry[]>();

  constructor(readonly path: string) {}

  entriesFor(filePath: string): readonly BaselineEntry[] {
    return (this.stored ??= this.read()).entries.get(this.nameOf(filePath)) ?? [];
  }

  update(filePath: string, entries: readonly BaselineEntry[]): void {
    this.updates.set(this.nameOf(filePath), entries);
  }

  /** Writes the updates. Other files keep their entries for as long as they exist. Gives the number of findings held. */
  save(): number {
    const stored = existsSync(this.path) ? this.read() : undefined;
    const kept = [...(stored?.entries ?? [])].filter(([file]) => existsSync(resolve(dirname(this.path), file)));
    const files = [...new Map([...kept, ...this.updates])].sort(([a], [b]) => (a < b ? -1 : 1));
    const all = files.flatMap(([file, entries]) =>
      entries.map(({ rule, node, count }) => ({ file, rule, node, count })),
    );
    // With one entry to a line, two branches' updates mostly merge.
    const lines = all.map((entry) => `\n    ${JSON.stringify(entry)}`).join(",");
    const text = `{\n  "version": ${VERSION},\n  "findings": [${lines}\n  ]\n}\n`;
    if (!stored) attempt("write", () => writeFileSync(this.path, text, { flag: "wx" }));
    else if (text !== stored.text) writeText(this.path, text, stored.text);
    return all.reduce((sum, { count }) => sum + count, 0);
  }

  private nameOf(filePath: string): string {
    return relative(dirname(this.path), resolve(filePath)).replaceAll(sep, "/");
  }

  private read(): NonNullable<Baseline["stored"]> {
    const refuse = (problem: string): never => {
      throw new FlowsiftError("configuration", `The baseline ${this.path}: ${problem}`);
    };
    if (!existsSync(this.path)) refuse("There is no such file. Write it with `flowsift check --update-baseline`.");
    let text: string;
    try {
      text = readText(this.path);
    } catch (error) {
      return refuse(messageOf(error));
    }
    const document = parseJson(text);
    const misfits = schemaErrorsOf(shape, document.value).map((error) => ({
      ...document.spanOf(error.path),
      message: describeSchemaError(error),
    }));
    const [error] = [...document.errors, ...misfits];
    if (error)
      refuse(
        `It is not a baseline of version ${VERSION}. Line ${new LineIndex(text).positionAt(error.start).line}: ${error.message}`,
      );
    const { findings } = document.value as unknown as { findings: StoredEntry[] };
    return { text, entries: groupBy(findings, ({ file }) => file) };
  }
}
