import type { Dialect } from "../dialect";
import { FieldTable } from "../fields";

export const comfyui: Dialect = {
  name: "comfyui",
  title: "ComfyUI",
  markers: [],
  recognise: () => false,
  resembles: () => false,
  read: () => ({ graphs: [] }),
  fields: new FieldTable([]),
  rules: [],
  ruleOnNodeType: () => ({ kind: "structure" }),
};
