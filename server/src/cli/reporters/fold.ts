// Every format but JSON reports the frontend fields of a file as one finding.
import type { WorkflowFile } from "../../contract/dialect";
import { checkFile, type RawFinding } from "../../operations/check";
import type { Finding } from "../../operations/findings";
import { foldFields, isFrontendField } from "../../operations/fold-fields";
import { frontendField } from "../../rules/frontend-field";

const ADVICE = "Run `flowsift convert --write` to remove them.";

export function withFieldsFolded(findings: readonly RawFinding[]): RawFinding[] {
  const folded = foldFields(findings.filter(isFrontendField), ADVICE);
  return [...findings.filter((finding) => !isFrontendField(finding)), ...(folded ? [folded] : [])];
}

/** The same for findings that have their positions. The first field stands for them all. */
export function withReportedFieldsFolded(file: WorkflowFile, findings: Finding[]): Finding[] {
  const first = findings.find(({ rule }) => rule === frontendField.id);
  const folded = first && foldFields(checkFile(file, [frontendField]), ADVICE);
  if (!folded) return findings;
  return findings
    .filter((finding) => finding === first || finding.rule !== frontendField.id)
    .map((finding) => (finding === first ? { ...first, message: folded.message } : finding));
}
