// Putting on the canvas what only `components` has.
import type { Point } from "../../../graph/model";
import { freshName } from "../../../graph/names";
import { append, type Change } from "../../../json/changes";
import { asObject, asString, type JsonObject, type MaybeJson } from "../../../json/value";
import { EXAMPLES } from "../build";
import { subAgentsOf, type Tool, toolsOf } from "../components";
import { drawEdges } from "../links";
import type { Link, RagflowFile, Settings } from "../model";
import { drawingOf, HANDLE } from "../operators";
import { formOf } from "../params";

const ROW_HEIGHT = 200;

/** Collects new nodes, in a column below the others, and new edges. */
export class Drawing {
  private readonly nodes: JsonObject[] = [];
  private readonly ids = new Set<string>();
  private readonly corner: Point;
  readonly links: Link[] = [];

  constructor(private readonly file: RagflowFile) {
    const lowest = file.workflow.graph.nodes.reduce((y, { position }) => Math.max(y, position?.y ?? 0), 0);
    this.corner = { x: 0, y: Math.round(lowest) + ROW_HEIGHT };
  }

  addNode(id: string, name: string, params: Settings, parentId?: string): void {
    const { x, y } = parentId === undefined ? this.corner : { x: ROW_HEIGHT, y: 0 };
    this.ids.add(id);
    this.nodes.push({
      id,
      type: drawingOf(params.operator),
      position: { x, y: y + this.nodes.length * ROW_HEIGHT },
      data: { label: params.operator, name, form: drawnForm(params) },
      ...(parentId !== undefined && { parentId, extent: "parent" }),
    });
    for (const tool of subAgentsOf(params)) this.addSubAgent(id, tool, parentId);
  }

  addSubAgent(owner: string, { entry, params }: Tool, parentId: string | undefined): void {
    const { steps } = this.file.workflow;
    const listed = asString(entry.id) ?? "Agent:SubAgent";
    const isTaken = (id: string): boolean => this.ids.has(id) || steps.has(id);
    const isDrawn = steps.get(listed)?.operator === "Agent" && !steps.get(listed)?.params;
    const id = isDrawn || !isTaken(listed) ? listed : freshName(listed, isTaken);
    this.links.push({ kind: "agent", source: owner, target: id, handle: HANDLE.toAgent });
    if (!isDrawn) this.addNode(id, asString(entry.name) ?? id, params, parentId);
  }

  changes(): Change[] {
    const path = [...this.file.workflow.graph.path, "nodes"];
    return [...this.nodes.map((node) => append(path, node)), ...drawEdges(this.file, this.links)];
  }
}

function drawnForm(params: Settings): JsonObject {
  const { category_description: categories, ...form } = formOf(params);
  if (params.operator === "Agent") {
    form.tools = toolsOf(params).flatMap((tool) => (tool.params.operator === "Agent" ? [] : [tool.entry]));
  }
  if (categories) form.items = Object.entries(asObject(categories)).map(([name, each]) => drawnCategory(name, each));
  return form;
}

/** Any text will do for a `uuid`, and the name is known to be unique. */
export function drawnCategory(name: string, category: MaybeJson): JsonObject {
  const { description, examples = [] } = asObject(category);
  return { name, description, examples: EXAMPLES.toForm(examples), uuid: name };
}
