// Workflows of real core nodes, for the tests that have no dump.
import { node, workflow } from "./build";

const CLASSES = {
  EmptyImage: [{}, ["IMAGE"], [512, 512, 1, 0]],
  EmptyLatentImage: [{}, ["LATENT"], [512, 512, 1]],
  ImageBlur: [{ image: "IMAGE" }, ["IMAGE"], [2, 1]],
  ImageScaleBy: [{ image: "IMAGE" }, ["IMAGE"], ["bilinear", 2]],
  SaveImage: [{ images: "IMAGE" }, [], ["out"]],
  KSampler: [{}, ["LATENT"], [7, "fixed", 20, 8, "euler", "normal", 1]],
};

export function core(id, type, more = {}) {
  const [, outputs, values] = CLASSES[type];
  return node(id, type, [...values], { outputs: outputs.map((name) => ({ name, type: name, links: [] })), ...more });
}

/** EmptyImage 1 → `middle` 2 → SaveImage 3. */
export function through(middle = core(2, "ImageBlur"), first = core(1, "EmptyImage"), subgraphs = undefined) {
  const input = middle.type === "Reroute" ? "" : "image";
  return workflow(
    [first, middle, core(3, "SaveImage")],
    [
      [1, 0, 2, input],
      [2, 0, 3, "images"],
    ],
    subgraphs,
  );
}
