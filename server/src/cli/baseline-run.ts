import { relative } from "node:path";
import type { WorkflowFile } from "../contract/dialect";
import type { Baseline } from "../host/baseline";
import { baselineOf, countGone, newFindings } from "../operations/baseline";
import type { RawFinding } from "../operations/run-rule";
import { FlowsiftError } from "../syntax/error";
import { plural } from "../text/wording";
import type { Inputs } from "./inputs";

/** What one `check` does with baselines. Folders with their own configuration can each have one. */
export class BaselineRun {
  private readonly updated = new Set<Baseline>();
  private hidden = 0;
  private gone = 0;

  constructor(
    private readonly inputs: Inputs,
    private readonly updates: boolean,
  ) {}

  /** The findings to report. An update accepts them all. */
  newIn(path: string, file: WorkflowFile, findings: readonly RawFinding[]): readonly RawFinding[] {
    if (this.updates) {
      const baseline = this.inputs.baselineFor(path);
      if (!baseline)
        throw new FlowsiftError(
          "configuration",
          'Name the baseline to write: with --baseline, or as "baseline" in flowsift.json.',
        );
      const entries = baselineOf(file, findings);
      baseline.update(path, entries);
      this.updated.add(baseline);
      return newFindings(file, findings, entries);
    }
    const fresh = newFindings(file, findings);
    this.hidden += findings.length - fresh.length;
    this.gone += countGone(file, findings);
    return fresh;
  }

  /** Saves the updates, and gives what the user should know. */
  finish(): string[] {
    return [
      ...Array.from(
        this.updated,
        (baseline) => `The baseline ${relative(".", baseline.path)} now lists ${plural(baseline.save(), "finding")}.`,
      ),
      ...(this.hidden > 0 ? [`The baseline hides ${plural(this.hidden, "old finding")}.`] : []),
      ...(this.gone > 0
        ? [
            `${plural(this.gone, "finding in the baseline is", "findings in the baseline are")} gone. Run --update-baseline, so that none can come back unnoticed.`,
          ]
        : []),
    ];
  }
}
