import type { Severity } from "../../contract/options";
import { reopen } from "../../dialects/open";
import { checkFile } from "../../operations/check";
import { type FileReport, reportOn } from "../../operations/findings";
import { fixFile } from "../../operations/fix";
import { foldFields, isFrontendField } from "../../operations/fold-fields";
import type { RawFinding } from "../../operations/run-rule";
import { listOf, plural } from "../../text/wording";
import { BaselineRun } from "../baseline-run";
import type { CommonFlags } from "../flags";
import { type Input, Inputs, isFolder, save, STDIN } from "../inputs";
import { formatGithub } from "../reporters/github";
import { formatJson } from "../reporters/json";
import { formatSarif } from "../reporters/sarif";
import { formatText } from "../reporters/text";
import { coloursFor, EXIT, fail, note, print } from "../terminal";
import { applyFixWithId } from "../../operations/fix-ids";
import { refuse } from "../../syntax/error";
import { deliver } from "./nodes";

/** `succeeded` says that every file could be dealt with. `tell` is for what the user must know about the report. */
type Reporter = (reports: readonly FileReport[], succeeded: boolean, tell: (message: string) => void) => string;

const REPORTERS = { json: formatJson, sarif: formatSarif, github: formatGithub } satisfies Record<string, Reporter>;
export const CHECK_FORMATS = ["text", ...Object.keys(REPORTERS)];

export interface CheckFlags extends CommonFlags {
  fix?: boolean;
  /** The id of one fix. */
  apply?: string;
  format: "text" | keyof typeof REPORTERS;
  maxWarnings?: number;
  updateBaseline?: boolean;
}

export async function runCheck(paths: readonly string[], flags: CheckFlags): Promise<number> {
  if (flags.apply !== undefined && (paths.length !== 1 || isFolder(paths[0]!)))
    refuse("A fix belongs to one file. Name it.");
  // Fixing standard input prints the document, which must stand alone.
  const printsDocument = (flags.fix === true || flags.apply !== undefined) && paths.includes(STDIN);
  const stream = printsDocument ? "stderr" : "stdout";
  const colours = coloursFor(stream);
  const counts: Record<Severity, number> = { error: 0, warning: 0, info: 0, hint: 0 };
  const reports: FileReport[] = [];
  const notes = new Set<string>();
  const inputs = new Inputs(flags, { readsImages: true });
  const baselines = new BaselineRun(inputs, flags.updateBaseline === true);
  let checked = 0;

  const check = (input: Input): number => {
    const { file, status } =
      flags.apply !== undefined
        ? applyChosen(input, flags.apply)
        : flags.fix && !(input.origin === "image" && input.found)
          ? applyFixes(input)
          : { file: input.file, status: EXIT.fine };
    for (const each of file.workflow.notes ?? []) notes.add(each);
    const findings = baselines.newIn(input.path, file, checkFile(file));
    checked++;
    for (const { severity } of findings) counts[severity]++;
    const shown = flags.format === "json" ? findings : withFieldsFolded(findings);
    if (flags.format === "text") print(formatText(input.path, file, shown, colours), stream);
    else reports.push({ path: input.path, ...reportOn(file, shown) });
    return status;
  };
  const status = await inputs.forEach(paths.length > 0 ? paths : ["."], check, printsDocument ? print : undefined);

  if (flags.format !== "text") {
    const tell = (message: string): void => void notes.add(message);
    print(REPORTERS[flags.format](reports, status === EXIT.fine, tell), stream);
  }
  for (const each of [...notes, ...baselines.finish()]) note(each);
  if (flags.format === "text" && (checked > 0 || (status === EXIT.fine && paths.length > 0 && !paths.some(isFolder))))
    note(summary(checked, counts));
  const hasTooMany = counts.warning > (flags.maxWarnings ?? Infinity);
  if (hasTooMany) note(`That is more than the ${plural(flags.maxWarnings!, "warning")} allowed by --max-warnings.`);
  return Math.max(status, counts.error > 0 || hasTooMany ? EXIT.findings : EXIT.fine);
}

function withFieldsFolded(findings: readonly RawFinding[]): RawFinding[] {
  const folded = foldFields(findings.filter(isFrontendField), "Run `flowsift convert --write` to remove them.");
  return [...findings.filter((finding) => !isFrontendField(finding)), ...(folded ? [folded] : [])];
}

function applyChosen(input: Input, id: string): Pick<Input, "file"> & { status: number } {
  const { file, text, notes } = applyFixWithId(input.file, id);
  return { file, status: deliver(input, { write: input.origin !== "stdin" }, text, notes) };
}

/** The file as it is afterwards. One that cannot be written is still checked. */
function applyFixes(input: Input): Pick<Input, "file"> & { status: number } {
  const { text, applied, notes } = fixFile(input.file);
  try {
    if (input.origin === "stdin") print(text);
    else if (applied > 0) save(input, text);
  } catch (error) {
    return { file: input.file, status: fail(error, input.path) };
  }
  if (applied > 0) note(`Applied ${plural(applied, "fix", "fixes")}.`, input.path);
  for (const each of notes) note(each, input.path);
  return { file: applied > 0 ? reopen(input.file, text) : input.file, status: EXIT.fine };
}

function summary(checked: number, { error, warning, info, hint }: Record<Severity, number>): string {
  if (checked === 0) return "No workflows were found.";
  const tallies = [
    [error, "error"],
    [warning, "warning"],
    [info + hint, "remark"],
  ] as const;
  const found = tallies.filter(([count]) => count > 0).map(([count, noun]) => plural(count, noun));
  return `Checked ${plural(checked, "workflow")}: ${found.length > 0 ? listOf(found, "and") : "no findings"}.`;
}
