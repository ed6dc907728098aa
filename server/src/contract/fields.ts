import type { Graph, GraphNode } from "../graph/model";
import { below, isWithin, type JsonPath, parentOf, type PathStep } from "../syntax/path";
import { isEmpty, isObject, type JsonObject, type JsonValue, type MaybeJson } from "../syntax/value";
import type { Workflow, WorkflowFile } from "./dialect";
import type { Scope } from "./scope";

export interface Field<W extends Workflow = Workflow> {
  /**
   * Its position below a graph's `path`, such as `nodes[].data.signals`. `*` stands for any key on the way. A
   * layout row may start with `^`, which is the object around the main graph.
   */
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
  /** For an Essential value that can be spelt in several ways: the one way that a diff compares. */
  normalise?: (value: MaybeJson) => MaybeJson;
  /**
   * It stays in the file, but is no difference to a diff and no conflict to a merge. A `counter` holds the highest id
   * handed out, so a merge keeps the greater.
   */
  layout?: true | "counter";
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
  /** Whether a row that its tree is searched for is here or below. */
  isActive: boolean;
  members: Map<string, Position<W>>;
  anyMember: Position<W> | undefined;
  items: Position<W> | undefined;
}

/** What a format says about each field, keyed by position and never by bare name. */
export class FieldTable<W extends Workflow = Workflow> {
  private tree: Position<W> | undefined;
  private comparisonTree: Position<W> | undefined;

  constructor(
    readonly rows: readonly Field<W>[],
    /**
     * Why the frontend fields are there: the `application` writes them at every save, so that an editor warns of them
     * only once for a file, or they break the format's `specification`, which names each.
     */
    readonly source: "application" | "specification" = "application",
  ) {}

  private get root(): Position<W> {
    return (this.tree ??= treeOf(this.rows, isRemovable));
  }

  /** Every field that is not Essential, in file order. The values in `except` are passed over. */
  removableIn(file: WorkflowFile<W>, except?: ReadonlySet<MaybeJson>): FoundField[] {
    return file.workflow.graphs.flatMap(({ path }) => foundBelow(file, this.root, isRemovable, path, except));
  }

  /** Those of them that lie in one node. */
  removableInNode({ file, graph }: Scope<W>, { path }: GraphNode): FoundField[] {
    const position = this.positionIn(graph, path);
    return position ? foundBelow(file, position, isRemovable, path) : [];
  }

  /** The fields that a comparison does not take as written: the removable, layout, and those with several spellings. */
  setAsideIn(file: WorkflowFile<W>): FoundField[] {
    const tree = (this.comparisonTree ??= treeOf(this.rows, isSetAside));
    const { graphs } = file.workflow;
    const [around, mainPath] = [tree.members.get("^"), graphs[0]?.path];
    return [
      ...(around && mainPath ? foundBelow(file, around, isSetAside, parentOf(mainPath)) : []),
      ...graphs.flatMap(({ path }) => foundBelow(file, tree, isSetAside, path)),
    ];
  }

  /** The row for the member at `path`. For a member that is not there yet, conditions are not asked. */
  fieldAt(file: WorkflowFile<W>, path: JsonPath): Field<W> | undefined {
    const position = this.positionAt(file, path);
    const owner = file.document.valueAt(path.slice(0, -1));
    const value = file.document.valueAt(path);
    if (!position || !isObject(owner) || value === undefined) return position?.rows[0];
    return applicable(position, { file, path, key: String(path.at(-1)), value, owner });
  }

  /** Whether the table has anything to say about this position or one below it. */
  covers(file: WorkflowFile<W>, path: JsonPath): boolean {
    return this.positionAt(file, path) !== undefined;
  }

  private positionAt(file: WorkflowFile<W>, path: JsonPath): Position<W> | undefined {
    const graph = file.workflow.graphs.findLast((each) => isWithin(path, each.path));
    return graph && this.positionIn(graph, path);
  }

  private positionIn(graph: Graph, path: JsonPath): Position<W> | undefined {
    let position: Position<W> | undefined = this.root;
    for (let depth = graph.path.length; depth < path.length; depth++) {
      const step = path[depth]!;
      position = typeof step === "number" ? position?.items : (position?.members.get(step) ?? position?.anyMember);
    }
    return position;
  }
}

type RowTest = (field: Pick<Field, "kind" | "layout" | "normalise">) => boolean;

const isRemovable: RowTest = ({ kind }) => kind !== "essential";
const isSetAside: RowTest = (field) => isRemovable(field) || !!field.layout || !!field.normalise;

function foundBelow<W extends Workflow>(
  file: WorkflowFile<W>,
  start: Position<W>,
  isSought: RowTest,
  startPath: JsonPath,
  except?: ReadonlySet<MaybeJson>,
): FoundField[] {
  const found: FoundField[] = [];
  // Most members are only passed through, so a path is made for those alone that are found or asked about.
  const steps = [...startPath];
  const enter = (position: Position<W>, step: PathStep, value: MaybeJson): void => {
    if (typeof value !== "object" || value === null) return;
    steps.push(step);
    walk(position, value);
    steps.pop();
  };
  const walk = ({ items, members, anyMember }: Position<W>, owner: MaybeJson): void => {
    if (except?.has(owner)) return;
    if (Array.isArray(owner) && items?.isActive)
      for (let index = 0; index < owner.length; index++) enter(items, index, owner[index]);
    if (!isObject(owner)) return;
    for (const key in owner) {
      const member = members.get(key) ?? anyMember;
      if (!member?.isActive) continue;
      const [value, first] = [owner[key]!, member.rows[0]];
      const context = first && (first.when || isSought(first)) && { file, path: below(steps, key), key, value, owner };
      const field = context ? applicable(member, context) : first;
      if (context && field && isSought(field))
        found.push({ field, path: context.path, loss: field.kind === "lossy" ? field.why : field.loss?.(context) });
      if (field?.kind !== "frontend") enter(member, key, value);
    }
  };
  walk(start, file.document.valueAt(startPath));
  return found;
}

function treeOf<W extends Workflow>(rows: readonly Field<W>[], isSought: RowTest): Position<W> {
  const root = newPosition<W>();
  for (const row of rows) {
    let position = root;
    for (const step of row.at.replaceAll("[]", ".[]").split(".")) {
      position = step === "[]" ? (position.items ??= newPosition()) : memberPosition(position, step);
      position.isActive ||= isSought(row);
    }
    position.rows.push(row);
  }
  return root;
}

function newPosition<W extends Workflow>(): Position<W> {
  return { rows: [], isActive: false, members: new Map(), anyMember: undefined, items: undefined };
}

function memberPosition<W extends Workflow>(parent: Position<W>, key: string): Position<W> {
  if (key === "*") return (parent.anyMember ??= newPosition());
  let position = parent.members.get(key);
  if (!position) parent.members.set(key, (position = newPosition()));
  return position;
}

function applicable<W extends Workflow>({ rows }: Position<W>, context: FieldContext<W>): Field<W> | undefined {
  return rows.find((row) => row.when?.(context) ?? true);
}

/** Rows for several members of the object at `owner` (empty for the graph itself), from their names and reasons. */
export function fieldsOf<W extends Workflow = Workflow>(
  owner: string,
  kind: Field["kind"],
  reasons: Record<string, string>,
  more: Pick<Field<W>, "when" | "condition" | "loss" | "normalise" | "layout"> = {},
): Field<W>[] {
  return Object.entries(reasons).map(([key, why]) => ({ at: owner ? `${owner}.${key}` : key, kind, why, ...more }));
}

/** As `fieldsOf`, for Essential fields that are layout. */
export function layoutOf(owner: string, reasons: Record<string, string>): Field[] {
  return fieldsOf(owner, "essential", reasons, { layout: true });
}

/** For a value that means the same whether it is empty, `null` or left out. */
export function noneIfEmpty(value: MaybeJson): MaybeJson {
  return isEmpty(value) ? undefined : value;
}
