// Adding nodes and edges to the canvas.
import type { GraphNode, Point } from "../../../graph/model";
import { append, type Change } from "../../../syntax/changes";
import { asObject, asString, type JsonObject, type MaybeJson } from "../../../syntax/value";
import { freshName } from "../../../text/names";
import { EXAMPLES } from "../build";
import { NODE_WIDTH } from "../canvas";
import { subAgentsOf, type Tool, toolsOf } from "../components";
import { drawEdges } from "../links";
import type { Link, RagflowFile, Settings } from "../model";
import { drawingOf, HANDLE } from "../operators";
import { formOf } from "../params";

export const ROW_HEIGHT = 200;
const COLUMN_WIDTH = 300;

interface NodeToDraw {
  id: string;
  operator: string;
  name: string;
  form: JsonObject;
}

/** Collects new nodes and edges. */
export class Drawing {
  private readonly nodes: JsonObject[] = [];
  private readonly ids = new Set<string>();
  readonly links: Link[] = [];

  constructor(private readonly file: RagflowFile) {}

  addBeside({ position = { x: 0, y: 0 }, parent }: GraphNode, node: NodeToDraw): void {
    const { x, y } = position;
    this.add(node, { x: x + COLUMN_WIDTH, y }, parent?.id);
  }

  /** Draws what only `components` has, with its sub-agents, in a column below its future neighbours. */
  addComponent(id: string, name: string, params: Settings, parentId?: string): void {
    const lowest = this.file.workflow.graph.nodes.reduce(
      (y, { position, parent }) => (position && parent?.id === parentId ? Math.max(y, position.y) : y),
      0,
    );
    const corner = { x: 0, y: lowest + (this.nodes.length + 1) * ROW_HEIGHT };
    this.add({ id, operator: params.operator, name, form: drawnForm(params) }, corner, parentId);
    for (const tool of subAgentsOf(params)) this.addSubAgent(id, tool, parentId);
  }

  addSubAgent(owner: string, { entry, params }: Tool, parentId: string | undefined): void {
    const { steps } = this.file.workflow;
    const listed = asString(entry.id) ?? "Agent:SubAgent";
    const isTaken = (id: string): boolean => this.ids.has(id) || steps.has(id);
    const isDrawn = steps.get(listed)?.operator === "Agent" && !steps.get(listed)?.params;
    const id = isDrawn || !isTaken(listed) ? listed : freshName(listed, isTaken);
    this.links.push({ kind: "agent", source: owner, target: id, handle: HANDLE.toAgent });
    if (!isDrawn) this.addComponent(id, asString(entry.name) ?? id, params, parentId);
  }

  changes(): Change[] {
    const path = [...this.file.workflow.graph.path, "nodes"];
    return [...this.nodes.map((node) => append(path, node)), ...drawEdges(this.file, this.links)];
  }

  add({ id, operator, name, form }: NodeToDraw, corner: Point, parentId: string | undefined): void {
    this.ids.add(id);
    this.nodes.push({
      id,
      type: drawingOf(operator),
      position: { x: Math.round(corner.x + NODE_WIDTH / 2), y: Math.round(corner.y) },
      data: { label: operator, name, form },
      ...(parentId !== undefined && { parentId, extent: "parent" }),
    });
  }
}

export function drawnForm(params: Settings): JsonObject {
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
