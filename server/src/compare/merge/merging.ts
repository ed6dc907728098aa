import type { WorkflowFile } from "../../contract/dialect";
import type { EditStep } from "../../contract/graph-edit";
import { graphRef, graphsByRef } from "../../contract/refs";
import type { Scope } from "../../contract/scope";
import { applySteps } from "../../edits/apply";
import { codeOf } from "../../syntax/error";
import { quote } from "../../text/wording";
import type { Censor } from "../censor";
import type { Version } from "../marking";
import { markFiles, type MatchedGraph, matchFiles } from "./matching";
import type { MergeConflict } from "./model";
import { type Branch, mapTrio, type Role, ROLES, type Trio } from "./trio";

/** Edits for each of the three files. */
export type Plan = Trio<EditStep[]>;

export function emptyPlan(): Plan {
  return { base: [], ours: [], theirs: [] };
}

/**
 * Three files on their way to one. Each stage edits them until they no longer disagree about its part of the graph,
 * so that the last can merge them by value alone. Every conflict is noted, and goes to the `winner`.
 */
export class Merging {
  readonly conflicts: MergeConflict[] = [];
  readonly notes: string[] = [];
  private matched: MatchedGraph[] | undefined;
  private marked: Trio<Version> | undefined;

  constructor(
    public files: Trio<WorkflowFile>,
    readonly winner: Branch,
    readonly censor: () => Censor,
  ) {}

  get graphs(): MatchedGraph[] {
    return (this.matched ??= matchFiles(this.files));
  }

  get versions(): Trio<Version> {
    return (this.marked ??= markFiles(this.files, this.graphs));
  }

  scope({ graphs }: MatchedGraph, role: Role): Scope {
    return { file: this.files[role], graph: graphs[role] };
  }

  /** The same graph in the result of the merge. */
  scopeIn(merged: WorkflowFile, matched: MatchedGraph): Scope | undefined {
    const { uid } = matched.graphs.ours;
    const moved = merged.workflow.graphs.filter((each) => uid !== undefined && each.uid === uid);
    const graph =
      moved.length === 1 ? moved[0] : graphsByRef(merged.workflow).get(graphRef(this.scope(matched, "ours")));
    return graph && { file: merged, graph };
  }

  /** A name from one of the files, fit for a message. */
  quote(name: string): string {
    return quote(this.censor().mask(name));
  }

  /** Tells whether anything changed. What a format refuses to do is left for the merge by value to report. */
  edit(plan: Plan): boolean {
    const earlier = this.files;
    try {
      this.files = mapTrio(earlier, (file, role) => (plan[role].length > 0 ? applySteps(file, plan[role]).file : file));
    } catch (error) {
      if (codeOf(error) !== "refused") throw error;
    }
    const hasChanged = ROLES.some((role) => this.files[role] !== earlier[role]);
    if (hasChanged) this.matched = this.marked = undefined;
    return hasChanged;
  }
}
