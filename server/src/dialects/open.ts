import { AnalysisCache } from "../contract/analysis-cache";
import type { Dialect, ReadContext, WorkflowFile } from "../contract/dialect";
import type { Options } from "../contract/options";
import { anyWordFinder, parseSource, withEmbedded, wordsIn } from "../syntax";
import { FlowsiftError } from "../syntax/error";
import { MAX_SIZE, tooLarge } from "../syntax/limits";
import { isObject, type MaybeJson } from "../syntax/value";
import { listOf, quote } from "../text/wording";
import { DIALECTS } from "./registry";

const hasMarker = anyWordFinder(DIALECTS.flatMap(({ markers }) => markers));

/** Every format would otherwise look at every record of a large data file. */
const SAMPLED_LENGTH = 500_000;
const SAMPLE_SIZE = 200;
const SAMPLE_DEPTH = 3;

/**
 * Recognises and reads a text, or gives nothing for other JSON. `previous`, an earlier version of the same text
 * that was read with the same options, only makes it faster. Throws a `FlowsiftError` for a workflow that is over the size or nesting limit.
 */
export function openWorkflow(text: string, options: Options = {}, previous?: WorkflowFile): WorkflowFile | undefined {
  const baseName = options.fileName?.split(/[\\/]/).at(-1) ?? "";
  const named = options.dialect
    ? dialectNamed(options.dialect)
    : DIALECTS.find((each) => each.fileNames?.test(baseName));
  if (!named && !hasMarker(text)) return undefined;
  if (text.length > MAX_SIZE) throw tooLarge();

  const document = previous ? previous.document.withText(text) : parseSource(text, baseName);
  const isBroken = document.errors.length > 0;
  const sample = text.length > SAMPLED_LENGTH ? sampleOf(document.value) : document.value;
  const dialect =
    named ?? DIALECTS.find((each) => each.recognise(sample) || (isBroken && each.resembles(wordsIn(text))));
  if (!dialect) return undefined;
  const whole = dialect.embeddedIn ? withEmbedded(document, dialect.embeddedIn) : document;
  whole.enforceDepthLimit();
  return readAs(dialect, {
    document: whole,
    options,
    cache: previous?.dialect === dialect ? previous.cache : new AnalysisCache(),
  });
}

/** As `openWorkflow`, for a text that has to be a workflow. */
export function requireWorkflow(text: string, options: Options = {}): WorkflowFile {
  const file = openWorkflow(text, options);
  if (file) return file;
  if (text.length > MAX_SIZE) throw tooLarge();
  const document = parseSource(text);
  document.enforceDepthLimit();
  const cause = document.errors[0] ? ` It is not valid JSON either: ${document.errors[0].message}` : "";
  throw new FlowsiftError("not-recognised", `Not recognised as a workflow of ${describeFormats("or")}.${cause}`);
}

export function describeFormats(word: "and" | "or"): string {
  return listOf([...new Set(DIALECTS.map(({ title }) => title))], word);
}

/** Whether a file that cannot be read is plainly meant as a workflow, by its name or a part of its text. */
export function resemblesWorkflow(part: string, fileName: string): boolean {
  return DIALECTS.some((each) => each.fileNames?.test(fileName) || each.resembles(wordsIn(part)));
}

/** The same file with a new text, which stays in the same format. */
export function reopen(file: WorkflowFile, text: string): WorkflowFile {
  return readAs(file.dialect, { ...file, document: file.document.withText(text) });
}

export function readAs(dialect: Dialect, { document, options, cache }: ReadContext): WorkflowFile {
  return { document, options, cache, dialect, workflow: dialect.read({ document, options, cache }) };
}

/** The value with its outer lists and maps cut short. */
function sampleOf(value: MaybeJson, depth = 0): MaybeJson {
  if (Array.isArray(value)) return value.slice(0, SAMPLE_SIZE);
  if (!isObject(value) || depth === SAMPLE_DEPTH) return value;
  const keys = Object.keys(value).slice(0, SAMPLE_SIZE);
  return Object.fromEntries(keys.map((key) => [key, sampleOf(value[key], depth + 1)]));
}

function dialectNamed(name: string): Dialect {
  const dialect = DIALECTS.find((each) => each.name === name);
  if (!dialect) throw new FlowsiftError("configuration", `There is no dialect called ${quote(name)}.`);
  return dialect;
}
