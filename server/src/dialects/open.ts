import { AnalysisCache } from "../contract/analysis-cache";
import type { Dialect, ReadContext, WorkflowFile } from "../contract/dialect";
import type { Options } from "../contract/options";
import { reworded } from "../contract/rewording";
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
import type { SourceDocument } from "../syntax/document";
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
  return claimant?.yaml
    ? readYaml(text, options, claimant, named !== undefined, previous)
    : readJson(text, options, named, previous);
}

function readYaml(
  text: string,
  options: Options,
  dialect: Dialect,
  isNamed: boolean,
  previous?: WorkflowFile,
): WorkflowFile | undefined {
  const isSequel = previous?.dialect === dialect && previous.document.syntax === "yaml";
  const document = isSequel ? previous.document.withText(text) : parseYaml(text, dialect.yaml!.reader);
  if (!isNamed && document.errors.length === 0 && !dialect.recognise(document.value)) return undefined;
  return isSequel
    ? withDocument(previous, document)
    : readAs(dialect, { document, options, cache: new AnalysisCache() });
}

function readJson(text: string, options: Options, named?: Dialect, previous?: WorkflowFile): WorkflowFile | undefined {
  const { fileName = "" } = options;
  // The JSON of a format that has no YAML may still be in a file that is named so.
  const isOtherYaml = hasYamlEnding(fileName) && !beginsAsJson(text);
  if (!named && (isOtherYaml || !hasMarker(text))) return undefined;
  if (text.length > MAX_SIZE) throw tooLarge();

  const isSequel = previous?.document.syntax === "json";
  const document = isSequel ? previous.document.withText(text) : parseSource(text, fileName);
  const carried = isSequel && reworded(previous, document);
  if (carried) return carried;

  const isBroken = document.errors.length > 0;
  const sample = text.length > SAMPLED_LENGTH ? sampleOf(document.value) : document.value;
  const dialect =
    named ?? DIALECTS.find((each) => each.recognise(sample) || (isBroken && each.resembles(wordsIn(text))));
  if (!dialect) return undefined;
  const whole = dialect.embeddedIn ? withEmbedded(document, dialect.embeddedIn) : document;
  whole.enforceDepthLimit();
  const cache = previous?.dialect === dialect ? previous.cache : new AnalysisCache();
  return readAs(dialect, { document: whole, options, cache });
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
  return withDocument(file, file.document.withText(text));
}

export function withDocument(file: WorkflowFile, document: SourceDocument): WorkflowFile {
  return reworded(file, document) ?? readAs(file.dialect, { ...file, document });
}

function readAs(dialect: Dialect, { document, options, cache }: ReadContext): WorkflowFile {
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
