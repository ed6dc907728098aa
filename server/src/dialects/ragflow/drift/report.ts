import type { Severity } from "../../../contract/options";
import { type EditSteps, type FindingDraft, type Fix, manualFix } from "../../../contract/rule";
import type { JsonPath, Place } from "../../../syntax/path";

/** One disagreement between the two copies. */
export interface Drift {
  message: string;
  severity: Severity;
  /** The two places. The finding is shown at the one that `shownOn` names, and points to the other. */
  canvas: JsonPath | Place;
  components: JsonPath | Place;
  shownOn: "canvas" | "components";
  /** Each gives nothing when that copy cannot be made to match without a new error. */
  mendComponents: () => Mend | undefined;
  mendCanvas: () => Mend | undefined;
}

export type Mend = [title: string, steps: EditSteps];

export function toFinding(drift: Drift): FindingDraft {
  const { message, severity, canvas, components, shownOn } = drift;
  const [at, other] =
    shownOn === "canvas"
      ? [canvas, { at: components, message: "What the engine runs." }]
      : [components, { at: canvas, message: "What the editor shows." }];
  // Only the author knows which copy is right.
  const fixes = (): Fix[] =>
    [drift.mendComponents(), drift.mendCanvas()].flatMap((mend) => (mend ? manualFix(...mend) : []));
  return { at, message: `${message} Make one copy match the other.`, severity, related: [other], fixes };
}
