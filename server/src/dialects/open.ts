import { AnalysisCache } from "../contract/analysis-cache";
import type { Dialect, ReadContext, WorkflowFile } from "../contract/dialect";
import type { Options } from "../contract/options";
import {
  anyWordFinder,
  beginsAsJson,
  hasYamlEnding,
  isYaml,
  keysIn,
  parseSource,
  parseYaml,
  withEmbedded,
  wordsIn,
} from "../syntax";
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
 * Recognises and reads a text, or gives nothing for other JSON or YAML. `previous`, an earlier version of the same text
 * that was read with the same options, only makes it faster. Throws a `FlowsiftError` for a workflow that is over a limit.
 */
export function openWorkflow(text: string, options: Options = {}, previous?: WorkflowFile): WorkflowFile | undefined {
  const { fileName = "" } = options;
  const named = options.dialect ? dialectNamed(options.dialect) : dialectOfFile(fileName);
  const claimant = isYaml(text, fileName) ? (named ?? claimantOf(text)) : undefined;
  const found = claimant?.yaml
    ? readYaml(text, claimant, named !== undefined, previous)
    : readJson(text, fileName, named, previous);
  if (!found) return undefined;
  const { dialect, document } = found;
  return readAs(dialect, {
    document,
    options,
    cache: previous?.dialect === dialect ? previous.cache : new AnalysisCache(),
  });
}

type Recognised = Pick<WorkflowFile, "dialect" | "document">;

function readYaml(text: string, dialect: Dialect, isNamed: boolean, previous?: Recognised): Recognised | undefined {
  const isSequel = previous?.dialect === dialect && previous.document.syntax === "yaml";
  const document = isSequel ? previous.document.withText(text) : parseYaml(text, dialect.yaml!.reader);
  return isNamed || document.errors.length > 0 || dialect.recognise(document.value) ? { dialect, document } : undefined;
}

function readJson(text: string, fileName: string, named?: Dialect, previous?: Recognised): Recognised | undefined {
  // The JSON of a format that has no YAML may still be in a file that is named so.
  const isOtherYaml = hasYamlEnding(fileName) && !beginsAsJson(text);
  if (!named && (isOtherYaml || !hasMarker(text))) return undefined;
  if (text.length > MAX_SIZE) throw tooLarge();

  const document =
    previous?.document.syntax === "json" ? previous.document.withText(text) : parseSource(text, fileName);
  const isBroken = document.errors.length > 0;
  const sample = text.length > SAMPLED_LENGTH ? sampleOf(document.value) : document.value;
  const dialect =
    named ?? DIALECTS.find((each) => each.recognise(sample) || (isBroken && each.resembles(wordsIn(text))));
  if (!dialect) return undefined;
  const whole = dialect.embeddedIn ? withEmbedded(document, dialect.embeddedIn) : document;
  whole.enforceDepthLimit();
  return { dialect, document: whole };
}

/** As `openWorkflow`, for a text that has to be a workflow. */
export function requireWorkflow(text: string, options: Options = {}): WorkflowFile {
  const file = openWorkflow(text, options);
  if (file) return file;
  if (text.length > MAX_SIZE) throw tooLarge();
  const document = hasYamlEnding(options.fileName ?? "") ? undefined : parseSource(text);
  document?.enforceDepthLimit();
  const cause = document?.errors[0] ? ` It is not valid JSON either: ${document.errors[0].message}` : "";
  throw new FlowsiftError("not-recognised", `Not recognised as a workflow of ${describeFormats("or")}.${cause}`);
}

export function describeFormats(word: "and" | "or"): string {
  return listOf([...new Set(DIALECTS.map(({ title }) => title))], word);
}

/** Whether a file that cannot be read is plainly meant as a workflow, by its name or a part of its text. */
export function resemblesWorkflow(part: string, fileName: string): boolean {
  if (dialectOfFile(fileName)) return true;
  if (isYaml(part, fileName) && claimantOf(part)) return true;
  return !hasYamlEnding(fileName) && DIALECTS.some((each) => each.resembles(wordsIn(part)));
}

/** The same file with a new text, which stays in the same format. */
export function reopen(file: WorkflowFile, text: string): WorkflowFile {
  return readAs(file.dialect, { ...file, document: file.document.withText(text) });
}

export function readAs(dialect: Dialect, { document, options, cache }: ReadContext): WorkflowFile {
  return { document, options, cache, dialect, workflow: dialect.read({ document, options, cache }) };
}

function dialectOfFile(fileName: string): Dialect | undefined {
  const path = fileName.replaceAll("\\", "/");
  return DIALECTS.find((each) => each.fileNames?.test(path));
}

function claimantOf(text: string): Dialect | undefined {
  const keys = keysIn(text);
  return DIALECTS.find((each) => each.yaml?.claims(keys));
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
