// A Switch's cases, which each copy keeps among its settings.
import { type Change, Copy, set } from "../../../syntax/changes";
import type { JsonPath } from "../../../syntax/path";
import { quote } from "../../../text/wording";
import type { IdList } from "../id-lists";
import type { RagflowFile, Step } from "../model";
import { redrawRoutes } from "../routes";
import type { Drift } from "./report";
import { spreadsErrors } from "./spreads-errors";

export function caseDrift(file: RagflowFile, { node, form, params }: Step): Drift[] {
  if (form?.operator !== "Switch" || params?.operator !== "Switch") return [];
  const copy = (from: JsonPath, to: JsonPath): Change => set(to, file.document.valueAt(from) ? new Copy(from) : []);
  const drift = (message: string, canvas: JsonPath, components: JsonPath, adopted: readonly IdList[]): Drift => ({
    message,
    severity: "error",
    canvas,
    components,
    shownOn: "components",
    mendComponents() {
      if (spreadsErrors(file, canvas, components)) return undefined;
      return ["Use the canvas's routes in the components", [copy(canvas, components)]];
    },
    mendCanvas() {
      if (spreadsErrors(file, components, canvas)) return undefined;
      const edges = redrawRoutes(file, node.id, adopted);
      return edges && ["Use the components' routes on the canvas", [copy(components, canvas), ...edges]];
    },
  });

  if (form.routes.length !== params.routes.length) {
    const message = `The engine gives ${quote(node.id)} another number of cases than the canvas shows.`;
    const adopted = [...params.routes.slice(0, -1), ...form.routes.slice(-1)];
    return [drift(message, [...form.path, "conditions"], [...params.path, "conditions"], adopted)];
  }
  return form.routes.flatMap((drawn, index) => {
    const run = params.routes[index]!;
    if (drawn.ids.size === run.ids.size && drawn.entries.every(({ id }) => run.ids.has(id))) return [];
    const message = `${quote(drawn.name)} of ${quote(node.id)} leads elsewhere in the engine than on the canvas.`;
    return drift(message, drawn.path, run.path, form.routes.with(index, run));
  });
}

/** Whether a place within a Switch's setting is one that `caseDrift` compares. */
export function isRoute(name: string, inner: JsonPath): boolean {
  return name === "end_cpn_ids" || (name === "conditions" && (inner.length === 0 || inner[1] === "to"));
}
