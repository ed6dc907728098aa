import { isWithin, type JsonPath, type PathStep } from "../syntax/path";
import { isObject, type JsonObject, type JsonValue, type MaybeJson } from "../syntax/value";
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
  when?(context: FieldContext<W>): boolean;
  /** `when` in words, for the docs. */
  condition?: string;
  /** A sentence on what removing this very `frontend` field would lose, which makes that unsafe. */
  loss?(context: FieldContext<W>): string | undefined;
}

export interface FieldContext<W extends Workflow = Workflow> {
  file: WorkflowFile<W>;
  path: JsonPath;
  key: string;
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
  private tree: Position<W> | undefined;

  constructor(
    readonly rows: readonly Field<W>[],
    /**
     * Why the frontend fields are there: the `application` writes them at every save, so that an editor warns of them
     * only once for a file, or they break the format's `specification`, which names each.
     */
    readonly source: "application" | "specification" = "application",
  ) {}

  private get root(): Position<W> {
    return (this.tree ??= treeOf(this.rows));
  }

  /** Every field that is not Essential, in file order. */
  removableIn(file: WorkflowFile<W>): FoundField[] {
    const found: FoundField[] = [];
    this.forEachRemovable(file, (field, context) =>
      found.push({ field, path: context.path, loss: lossOf(field, context) }),
    );
    return found;
  }

  /**
   * As `removableIn`, without allocating. The site moves on when `visit` returns. `enter` decides whether to walk each
   * entry of a graph's lists.
   */
  forEachRemovable(
    file: WorkflowFile<W>,
    visit: (field: Field, context: FieldContext) => void,
    enter?: (entry: object, walk: () => void) => void,
  ): void {
    const cursor = new Cursor(file);
    let listDepth = 0;
    const walk = ({ items, members, anyMember }: Position<W>, value: MaybeJson, depth: number): void => {
      if (Array.isArray(value)) {
        for (let index = 0; items?.removable && index < value.length; index++) {
          cursor.trail[depth] = index;
          const item = value[index];
          if (enter && depth === listDepth && isObject(item)) enter(item, walk.bind(undefined, items, item, depth + 1));
          else walk(items, item, depth + 1);
        }
      } else if (isObject(value)) {
        for (const key in value) {
          const member = members.get(key) ?? anyMember;
          if (!member?.removable) continue;
          const child = value[key]!;
          const field = applicable(member, cursor.moveTo(depth, key, child, value));
          if (field && field.kind !== "essential") visit(field, cursor);
          if (field?.kind !== "frontend" && typeof child === "object") walk(member, child, depth + 1);
        }
      }
    };
    for (const { path } of file.workflow.graphs) {
      cursor.trail.splice(0, path.length, ...path);
      listDepth = path.length + 1;
      walk(this.root, file.json.valueAt(path), path.length);
    }
  }

  /** The row for the member at `path`. For a member that is not there yet, conditions are not asked. */
  fieldAt(file: WorkflowFile<W>, path: JsonPath): Field<W> | undefined {
    const position = this.positionAt(file, path);
    const owner = file.json.valueAt(path.slice(0, -1));
    const value = file.json.valueAt(path);
    if (!position || !isObject(owner) || value === undefined) return position?.rows[0];
    return applicable(position, { file, path, key: String(path.at(-1)), value, owner });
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

/** The site that a walk is at. A large file has too many to make an object, and a path, for each. */
class Cursor<W extends Workflow> implements FieldContext<W> {
  readonly trail: PathStep[] = [];
  key = "";
  value: JsonValue = null;
  owner: JsonObject = {};
  private length = 0;

  constructor(readonly file: WorkflowFile<W>) {}

  get path(): JsonPath {
    return this.trail.slice(0, this.length);
  }

  moveTo(depth: number, key: string, value: JsonValue, owner: JsonObject): this {
    this.trail[depth] = key;
    this.length = depth + 1;
    this.key = key;
    this.value = value;
    this.owner = owner;
    return this;
  }
}

/** A sentence on what removing this field would lose, if anything. */
export function lossOf(field: Field, context: FieldContext): string | undefined {
  return field.kind === "lossy" ? field.why : field.loss?.(context);
}

function treeOf<W extends Workflow>(rows: readonly Field<W>[]): Position<W> {
  const root = newPosition<W>();
  for (const row of rows) {
    let position = root;
    for (const step of row.at.replaceAll("[]", ".[]").split(".")) {
      position = step === "[]" ? (position.items ??= newPosition()) : memberPosition(position, step);
      position.removable ||= row.kind !== "essential";
    }
    position.rows.push(row);
  }
  return root;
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

function applicable<W extends Workflow>({ rows }: Position<W>, context: FieldContext<W>): Field<W> | undefined {
  for (let index = 0; index < rows.length; index++) if (rows[index]!.when?.(context) ?? true) return rows[index];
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
