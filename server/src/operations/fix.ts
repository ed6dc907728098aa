import type { WorkflowFile } from "../contract/dialect";
import { type EditStep, isGraphEdit } from "../contract/graph-edit";
import { nodeIdsAt } from "../contract/owners";
import type { Fix } from "../contract/rule";
import { firstSyntaxError } from "../contract/syntax";
import { type Applied, applySteps } from "../edits/apply";
import { type Edited, followedBy } from "../edits/print";
import { codeOf, messageOf } from "../syntax/error";
import { type JsonPath, PathMap } from "../syntax/path";
import { plural } from "../text/wording";
import { checkFile, fixesOf } from "./check";
import { oldIdsOf } from "./edit";
import type { RawFinding } from "./run-rule";
import { addedFindings, type Checked, nodesOfFinding } from "./verify";

export interface Fixed extends Edited {
  /** How many fixes were applied. */
  applied: number;
  /** The fixes that were held back, and why. */
  notes: string[];
}

interface Offer {
  finding: RawFinding;
  fix: Fix;
  steps: readonly EditStep[];
}

/** A fix can wait on another, or bring a new finding to light. Each try rewrites and checks the whole file. */
const MAX_TRIES = 50;

/** Of more fixes than this that may have added an error, none is tried by itself. */
const MAX_SUSPECTS = 8;
const MAX_NOTES = 10;

/** Applies the safe fixes, and with `options.unsafe` those that are evident but not safe. None may add an error. */
export function fixFile(original: WorkflowFile): Fixed {
  let result: Omit<Fixed, "notes"> = { text: original.document.text, edits: [], applied: 0 };
  if (firstSyntaxError(original)) return { ...result, notes: [] };
  let current: Checked = { file: original, findings: checkFile(original) };
  /** Why each fix that is held back is, by `keyOf`. */
  const withheld = new Map<string, string>();
  const nextBatch = (): Offer[] =>
    compatible(automaticOffers(current, (offer) => !withheld.has(keyOf(current.file, offer))));
  let batch = nextBatch();
  for (let tries = 0; batch.length > 0 && tries < MAX_TRIES; tries++) {
    const outcome = attempt(current, batch);
    if ("after" in outcome) {
      result = {
        ...followedBy(original.document.text, result, outcome.edited),
        applied: result.applied + batch.length,
      };
      current = outcome.after;
      batch = nextBatch();
      continue;
    }
    const { reason, suspects } = outcome;
    const others = batch.filter((offer) => !suspects.has(offer));
    const isHopeless = batch.length === 1 || suspects.size > MAX_SUSPECTS;
    for (const offer of isHopeless ? (batch.length === 1 ? batch : suspects) : []) {
      withheld.set(
        keyOf(current.file, offer),
        `Did not apply the ${offer.finding.rule.id} fix: ${offer.fix.title}. ${reason}`,
      );
    }
    if (isHopeless) batch = nextBatch();
    else batch = suspects.size > 0 && others.length > 0 ? others : batch.slice(0, batch.length >> 1);
  }
  const reasons = [...new Set(withheld.values())];
  const notes = reasons.slice(0, MAX_NOTES);
  if (reasons.length > MAX_NOTES)
    notes.push(`${plural(reasons.length - MAX_NOTES, "more fix was", "more fixes were")} held back.`);
  if (batch.length > 0) notes.push(`Stopped after ${MAX_TRIES} rounds with fixes still to apply. Run it again.`);
  return { ...result, notes };
}

type Outcome = { edited: Edited; after: Checked } | { reason: string; suspects: ReadonlySet<Offer> };

function attempt(before: Checked, batch: readonly Offer[]): Outcome {
  const steps = batch.flatMap((offer) => offer.steps);
  let edited: Applied;
  try {
    edited = applySteps(before.file, steps);
  } catch (error) {
    if (codeOf(error) !== "refused") throw error;
    return { reason: messageOf(error), suspects: new Set() };
  }
  if (edited.edits.length === 0)
    return { reason: "It would change nothing. This is a bug in Flowsift.", suspects: new Set(batch) };
  const after = { file: edited.file, findings: checkFile(edited.file) };
  const added = addedFindings(before, after, "error", oldIdsOf(steps));
  if (added.length === 0) return { edited, after };
  const harmed = new Set(added.flatMap((finding) => nodesOfFinding(after.file, finding)));
  const suspects = batch.filter(({ finding }) => nodesOfFinding(before.file, finding).some((id) => harmed.has(id)));
  return { reason: `It would add an error: ${added[0]!.message}`, suspects: new Set(suspects) };
}

/** Knows a fix again in a later round, when its path may have shifted. */
function keyOf(file: WorkflowFile, { finding, fix }: Pick<Offer, "finding" | "fix">): string {
  return [finding.rule.id, finding.message, fix.title, ...nodeIdsAt(file, finding.at)].join("\n");
}

/** The safe fixes, or failing those, one rule's evident ones: two rules' repairs of one mistake could add up to damage. */
function automaticOffers(
  { file, findings }: Checked,
  isAllowed: (offer: Pick<Offer, "finding" | "fix">) => boolean,
): Offer[] {
  const all = findings.map((finding) => ({ finding, fixes: fixesOf(file, finding) }));
  const firstOfEach = (isWanted: (fix: Fix) => boolean): Pick<Offer, "finding" | "fix">[] =>
    all.flatMap(({ finding, fixes }) => {
      const fix = fixes.find(isWanted);
      return fix && isAllowed({ finding, fix }) ? { finding, fix } : [];
    });
  let chosen = firstOfEach(({ safe }) => safe);
  if (chosen.length === 0 && file.options.unsafe) {
    const evident = firstOfEach(({ manual }) => !manual);
    chosen = evident.filter(({ finding }) => finding.rule === evident[0]!.finding.rule);
  }
  // Several findings can share one fix.
  return [...new Map(chosen.map((offer) => [offer.fix, offer])).values()].map((offer) => ({
    ...offer,
    steps: offer.fix.steps,
  }));
}

/** The fixes that touch nothing that an earlier one touches. The rest wait for the next round, and stay whole. */
function compatible(offers: readonly Offer[]): Offer[] {
  const touched = new PathMap<true>();
  return offers.filter(({ steps }) => {
    const targets = steps.map(targetOf);
    if (targets.some((target) => touched.overlaps(target))) return false;
    for (const target of targets) touched.set(target, true);
    return true;
  });
}

/** What a step changes, as a path that overlaps that of any step which it could clash with. */
function targetOf(step: EditStep): JsonPath {
  if (!isGraphEdit(step)) {
    if (step.kind === "append") return ["file", ...step.path, `before ${step.before}`];
    return step.kind === "splice" ? ["file", ...step.path, `at ${step.start}`] : ["file", ...step.path];
  }
  if ("edge" in step && step.edge) return ["edge", JSON.stringify(step.edge)];
  if ("node" in step) return ["node", JSON.stringify(step.node), ...(step.op === "set" ? [step.setting] : [])];
  return ["new", JSON.stringify(step)];
}
