// The report on several files, in which a change that many of them share is said once.
import colours from "picocolors";
import { codeSpan } from "../text/markdown";
import { listOf, plural, printable } from "../text/wording";
import { groupBy } from "../util/collections";
import { asJson, type Look, markdownOf, textOf } from "./format";
import type { DiffFormat, FileDiff } from "./model";
import { entriesOf, type Entry, type Literal, summaryOf } from "./wording";

/** In Markdown, a longer section is folded. */
const MAX_OPEN_LINES = 40;

interface Section {
  title: string;
  entries: Entry[];
  summary: string[];
  lines?: string[];
}

export function renderChangeSet(files: readonly FileDiff[], format: DiffFormat, look: Look): string {
  const different = files.filter((file) => file.different);
  if (format === "json") return `${asJson({ different: different.length > 0, files }).join("\n")}\n`;
  if (files.length === 0) return "No differences.\n";

  const literal = format === "markdown" ? codeSpan : printable;
  const total = `${plural(different.length, "workflow")} changed in meaning`;
  const rest = files.length > different.length ? `, and ${files.length - different.length} only in form` : "";
  const sections = sectionsOf(files, literal, look.unabridged);
  const blocks =
    format === "markdown"
      ? [[`**${total}**${rest}.`], ...sections.map(markdownSection)]
      : [
          ...sections.map((each) => [colours.createColors(look.colour).bold(each.title), ...textOf(each, look.colour)]),
          [`${total}${rest}.`],
        ];
  return `${blocks.map((lines) => lines.join("\n")).join("\n\n")}\n`;
}

function markdownSection(section: Section): string[] {
  const body = markdownOf(section);
  const folded = [
    `<details><summary>${plural(section.entries.length || 1, "change")}</summary>`,
    "",
    ...body,
    "",
    "</details>",
  ];
  return [`### ${section.title}`, "", ...(body.length > MAX_OPEN_LINES ? folded : body)];
}

/** A whole entry, or one of the changes within a node or a workflow. */
interface Item {
  file: FileDiff;
  entry: Entry;
  details: Entry["details"];
}

function sectionsOf(files: readonly FileDiff[], literal: Literal, unabridged = false): Section[] {
  const items = files.flatMap((file) =>
    entriesOf(file, literal, unabridged).flatMap((entry): Item[] =>
      entry.kind === undefined
        ? [{ file, entry, details: entry.details }]
        : entry.details.map((detail) => ({ file, entry, details: [detail] })),
    ),
  );
  // The same edit is at another line of each text, and in a node with another id.
  const keyOf = ({ file, entry, details }: Item): string | undefined =>
    file.change === "changed"
      ? JSON.stringify([
          entry.change,
          entry.kind ?? entry.heading,
          details.map(({ text, lines }) => [text, lines?.filter((line) => !line.startsWith("@@"))]),
        ])
      : undefined;
  const repeated = [...groupBy(items, keyOf).values()].filter((alike) =>
    alike.some(({ file }) => file !== alike[0]!.file),
  );
  const isShared = new Set(repeated.flat());

  const placesOf = (alike: Item[]): string => {
    const isOneNode = alike.every(({ entry }) => entry.heading === alike[0]!.entry.heading);
    return listOf(
      alike.map(({ file, entry }) => literal(file.path) + (isOneNode ? "" : ` (${entry.id})`)),
      "and",
    );
  };
  const shared = Array.from(groupBy(repeated, placesOf), ([places, changes]): Section => {
    const named = changes.map((alike): Item => {
      const [{ entry, ...item }] = alike as [Item];
      const isOneNode = alike.every((each) => each.entry.heading === entry.heading);
      return { ...item, entry: isOneNode ? entry : { ...entry, heading: entry.kind! } };
    });
    return {
      title: `In ${places}`,
      entries: entriesFrom(named, ({ entry }) => entry.change + entry.heading),
      summary: [],
    };
  });

  const byFile = groupBy(items, (item) => (isShared.has(item) ? undefined : item.file));
  const own = files.flatMap((file): Section | [] => {
    const [entries, summary] = [entriesFrom(byFile.get(file) ?? [], ({ entry }) => entry), summaryOf(file, literal)];
    const remark =
      file.change !== "changed" ? ` (${file.change})` : file.oldPath ? ` (was ${literal(file.oldPath)})` : "";
    const isSaid = entries.length + summary.length === 0 && !file.lines && remark === "";
    return isSaid ? [] : { title: literal(file.path) + remark, entries, summary, lines: file.lines };
  });
  return [...shared, ...own];
}

function entriesFrom(items: Item[], keyOf: (item: Item) => unknown): Entry[] {
  return Array.from(groupBy(items, keyOf).values(), (own) => ({
    ...own[0]!.entry,
    details: own.flatMap(({ details }) => details),
  }));
}
