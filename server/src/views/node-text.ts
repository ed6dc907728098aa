import { inlineJson } from "../text/json";
import { printable } from "../text/wording";
import type { NodeData, WireData } from "./values";

/** One node with every value whole, its ports and its wires. */
export function nodeText({
  id,
  type,
  title,
  parent,
  settings,
  inputs,
  outputs,
  wires,
}: NodeData & { wires: WireData[] }): string {
  const heading =
    id +
    (type === undefined ? "" : ` (${type})`) +
    (title && title !== id ? ` ${JSON.stringify(title)}` : "") +
    (parent ? ` in ${parent}` : "");
  const ports = Object.entries({ inputs, outputs }).flatMap(([noun, list]) =>
    list.length > 0
      ? `${noun}: ${list.map((port) => (port.type ? `${port.name} (${port.type})` : port.name)).join(", ")}`
      : [],
  );
  const end = (node = "?", port?: string): string => (port === undefined || port === node ? node : `${node}.${port}`);
  const lines = [
    heading,
    ...Object.entries(settings).map(([name, value]) => `  ${name} = ${inlineJson(value)}`),
    ...ports,
    ...wires.map(({ source, output, target, input }) => `${end(source, output)} -> ${end(target, input)}`),
  ];
  return `${lines.map(printable).join("\n")}\n`;
}
