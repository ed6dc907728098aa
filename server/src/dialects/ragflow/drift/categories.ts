// A Categorize node lists its categories as `items` on the canvas, and by name in `category_description`.
import { disconnection } from "../../../contract/refs";
import { append, remove, set } from "../../../syntax/changes";
import type { JsonPath } from "../../../syntax/path";
import { asObject, childOf, type JsonObject, mapObjects, type MaybeJson } from "../../../syntax/value";
import { quote } from "../../../text/wording";
import { buildCategory, EXAMPLES } from "../build";
import { handleOf } from "../canvas";
import { canDraw, drawEdges, relink, scopeOf } from "../links";
import { type Link, linksFrom, type RagflowFile, type Step } from "../model";
import { drawnCategory } from "../writing/drawing";
import type { Drift } from "./report";
import { pairDrift } from "./values";

interface Item {
  name: string;
  item: JsonObject;
  path: JsonPath;
}

export function categoryDrift(file: RagflowFile, step: Step): Drift[] {
  const { form, params } = step;
  if (form?.operator !== "Categorize" || params?.operator !== "Categorize" || !Array.isArray(form.values.items))
    return [];
  const described = params.values.category_description;
  const base = [...params.path, "category_description"];
  const items = mapObjects(form.values.items, [...form.path, "items"], (item, path) =>
    typeof item.name === "string" ? { name: item.name, item, path } : undefined,
  );
  // Of two items with one name, the editor keeps the later.
  const byName = new Map(items.map((each) => [each.name, each]));
  const drawn = [...byName.values()].flatMap((each) => {
    if (childOf(described, each.name) === undefined) return unbuilt(file, step, each, base);
    return ["description", "examples"].flatMap((name) =>
      pairDrift(file, step, {
        name,
        canvas: [...each.path, name],
        components: [...base, each.name, name],
        spelling: name === "examples" ? EXAMPLES : undefined,
      }),
    );
  });
  const others = Object.entries(asObject(described)).filter(([name]) => !byName.has(name));
  return [...drawn, ...others.map(([name, category]) => undrawn(file, step, name, category, [...base, name]))];
}

function unbuilt(file: RagflowFile, { node }: Step, { name, item, path }: Item, base: JsonPath): Drift {
  const { workflow, document } = file;
  const links = linksFrom(workflow, node.id).filter(({ handle }) => handle === handleOf(item));
  return {
    message: `The category ${quote(name)} is on the canvas but not in "components", so the engine never picks it.`,
    severity: "error",
    canvas: [...path, "name"],
    components: base,
    shownOn: "canvas",
    mendComponents() {
      const category = buildCategory(item, links);
      const change = document.valueAt(base) ? set([...base, name], category) : set(base, { [name]: category });
      return ["Add the category to the components", [change]];
    },
    mendCanvas() {
      const edges = links.map(({ edge }) => edge!);
      return [
        "Remove the category from the canvas",
        [remove(path), ...edges.map((edge) => disconnection(scopeOf(file), edge))],
      ];
    },
  };
}

function undrawn(
  file: RagflowFile,
  { node, form, params }: Step,
  name: string,
  category: MaybeJson,
  path: JsonPath,
): Drift {
  const { workflow } = file;
  const items = [...form!.path, "items"];
  return {
    message: `The category ${quote(name)} is in "components" but not on the canvas, so the next save in the editor drops it.`,
    severity: "error",
    canvas: items,
    components: { path, part: "key" },
    shownOn: "components",
    mendComponents: () => ["Remove the category from the components", [remove(path)]],
    mendCanvas() {
      const targets = params!.routes.find((route) => route.name === name)?.ids ?? [];
      const links = Array.from(targets, (target): Link => ({ kind: "flow", source: node.id, target, handle: name }));
      if (!links.every((link) => canDraw(workflow, link))) return undefined;
      const changes = [
        append(items, drawnCategory(name, category)),
        ...drawEdges(file, links),
        ...relink(workflow, [], links),
      ];
      return ["Add the category to the canvas", changes];
    },
  };
}
