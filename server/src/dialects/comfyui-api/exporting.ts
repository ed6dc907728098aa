import { type Change, Copy, remove, replace } from "../../syntax/changes";
import { exactValueAt } from "../../syntax/json/exact-value";
import { applyChanges } from "../../syntax/json/printer";
import { isSeedName, newSeed } from "../comfyui/export/fresh";
import { asLiteral } from "../comfyui/export/values";
import type { Exporting } from "../../contract/exporting";

export const exporting: Exporting = {
  /** The nodes alone: without a request around them, and without the server's cache data. */
  async prompt({ json, workflow }, request) {
    const { path: base, nodes } = workflow.graphs[0]!;
    const changes: Change[] = [];
    for (const node of nodes) {
      changes.push(remove([...node.path, "is_changed"]));
      for (const { name, path } of request.hasHandlers ? node.settings : []) {
        const saved = exactValueAt(json, path)!;
        const value = await request.serialize(node, name, saved);
        if (value !== saved) changes.push(value === undefined ? remove(path) : replace(path, asLiteral(value)));
      }
    }
    return applyChanges(json, base.length === 0 ? changes : [replace([], new Copy(base, changes))]);
  },

  /** A copy keeps its links from outside the selection, since a prompt with an empty required input is rejected. */
  clone(_, { nodes, reseed, random }) {
    const settings = reseed ? nodes.flatMap((node) => node.settings) : [];
    const seeds = settings.filter(({ name, value }) => isSeedName(name) && Number.isInteger(value));
    return { inCopies: seeds.map(({ path, spec }) => replace(path, newSeed(random, spec))) };
  },
};
