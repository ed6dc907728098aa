import { below, isWithin, type JsonPath } from "../json/path";
import { isObject, type JsonObject, type JsonValue, type MaybeJson } from "../json/value";
import type { Workflow, WorkflowFile } from "./dialect";

export interface Field<W extends Workflow = Workflow> {
  /** Its position below a graph's `path`, such as `nodes[].data.signals`. `*` stands for any key. */
  at: string;
  /**
   * - `essential`: stays.
   * - `frontend`: reported as `frontend-field`, and removed by conversion.
   * - `redundant`: removed by conversion, but not worth a finding.
   * - `lossy`: not reported, and removed only with `unsafe`.
   */
  kind: "essential" | "frontend" | "redundant" | "lossy";
  /** A sentence: what it is, and why it is or is not stored. For `lossy`, what is lost. */
  why: string;
  /** Narrows the row. Of several rows for one position, the first that applies is used. */
  when?(this: void, site: FieldSite<W>): boolean;
  /** `when` in words, for the docs. */
  condition?: string;
  /** A sentence on what removing this very `frontend` field would lose, which makes that unsafe. */
  loss?(this: void, site: FieldSite<W>): string | undefined;
}

export interface FieldSite<W extends Workflow = Workflow> {
  file: WorkflowFile<W>;
  path: JsonPath;
  value: JsonValue;
  owner: JsonObject;
}

export interface FoundField {
  field: Field;
  path: JsonPath;
  /** Present when removing it is unsafe. */
  loss: string | undefined;
}

interface Position<W extends Workflow> {
  rows: Field<W>[];
  /** Whether conversion may remove anything here or below. */
  removable: boolean;
  members: Map<string, Position<W>>;
  anyMember: Position<W> | undefined;
  items: Position<W> | undefined;
}

/** What a format says about each field, keyed by position and never by bare name. */
export class FieldTable<W extends Workflow = Workflow> {
  private readonly root = newPosition<W>();

  constructor(readonly rows: readonly Field<W>[]) {
    for (const row of rows) {
      let position = this.root;
      for (const step of row.at.replaceAll("[]", ".[]").split(".")) {
        position = step === "[]" ? (position.items ??= newPosition()) : memberPosition(position, step);
        position.removable ||= row.kind !== "essential";
      }
      // One object layout for all rows keeps the walk fast.
      const { at, kind, why, when, condition, loss } = row;
      position.rows.push({ at, kind, why, when, condition, loss });
    }
  }

  /** Every field that is not Essential, in file order. */
  removableIn(file: WorkflowFile<W>): FoundField[] {
    const found: FoundField[] = [];
    this.forEachRemovable(file, (field, path, loss) => found.push({ field, path, loss }));
    return found;
  }

  forEachRemovable(
    file: WorkflowFile<W>,
    visit: (field: Field, path: JsonPath, loss: string | undefined) => void,
  ): void {
    const walk = ({ items, members, anyMember }: Position<W>, value: MaybeJson, path: JsonPath): void => {
      if (Array.isArray(value)) {
        if (items?.removable) value.forEach((item, index) => walk(items, item, below(path, index)));
        return;
      }
      if (!isObject(value)) return;
      for (const key in value) {
        const member = members.get(key) ?? anyMember;
        if (!member?.removable) continue;
        const site = { file, path: below(path, key), value: value[key]!, owner: value };
        const field = applicable(member, site);
        if (field && field.kind !== "essential") {
          visit(field, site.path, field.kind === "lossy" ? field.why : field.loss?.(site));
        }
        if (field?.kind !== "frontend") walk(member, site.value, site.path);
      }
    };
    for (const { path } of file.workflow.graphs) walk(this.root, file.json.valueAt(path), path);
  }

  /** The row for the member at `path`. For a member that is not there yet, conditions are not asked. */
  fieldAt(file: WorkflowFile<W>, path: JsonPath): Field<W> | undefined {
    const position = this.positionAt(file, path);
    const owner = file.json.valueAt(path.slice(0, -1));
    const value = file.json.valueAt(path);
    if (!position || !isObject(owner) || value === undefined) return position?.rows[0];
    return applicable(position, { file, path, value, owner });
  }

  /** Whether the table has anything to say about this position or one below it. */
  covers(file: WorkflowFile<W>, path: JsonPath): boolean {
    return this.positionAt(file, path) !== undefined;
  }

  private positionAt(file: WorkflowFile<W>, path: JsonPath): Position<W> | undefined {
    const graph = file.workflow.graphs.findLast((each) => isWithin(path, each.path));
    let position = graph && this.root;
    for (const step of path.slice(graph?.path.length)) {
      position = typeof step === "number" ? position?.items : (position?.members.get(step) ?? position?.anyMember);
    }
    return position;
  }
}

function newPosition<W extends Workflow>(): Position<W> {
  return { rows: [], removable: false, members: new Map(), anyMember: undefined, items: undefined };
}

function memberPosition<W extends Workflow>(parent: Position<W>, key: string): Position<W> {
  if (key === "*") return (parent.anyMember ??= newPosition());
  let position = parent.members.get(key);
  if (!position) parent.members.set(key, (position = newPosition()));
  return position;
}

function applicable<W extends Workflow>({ rows }: Position<W>, site: FieldSite<W>): Field<W> | undefined {
  for (const row of rows) if (!row.when || row.when(site)) return row;
  return undefined;
}

/** Rows for several members of the object at `owner` (empty for the graph itself), from their names and reasons. */
export function fieldsOf<W extends Workflow = Workflow>(
  owner: string,
  kind: Field["kind"],
  reasons: Record<string, string>,
  more: Pick<Field<W>, "when" | "condition" | "loss"> = {},
): Field<W>[] {
  return Object.entries(reasons).map(([key, why]) => ({ at: owner ? `${owner}.${key}` : key, kind, why, ...more }));
}
