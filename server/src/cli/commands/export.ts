import { exportFile } from "../../operations/export";
import type { SerializationContext } from "../../operations/handlers";
import type { CommonFlags } from "../flags";
import { Inputs } from "../inputs";
import { EXIT, note, print } from "../terminal";

export interface ExportFlags extends CommonFlags {
  context: SerializationContext;
  nodes?: string[];
  subgraph?: string;
  widget?: string[];
  reseed?: boolean;
  seed?: number;
}

export function runExport(path: string, flags: ExportFlags): Promise<number> {
  const { context, nodes, subgraph, widget: widgets, reseed, seed } = flags;
  const isUnused = {
    "--nodes": nodes && !["clone", "subgraph-promote"].includes(context),
    "--subgraph": subgraph !== undefined && !nodes,
    "--widget": widgets && context !== "subgraph-promote",
    "--reseed": reseed && context !== "clone",
  };
  for (const [flag, unused] of Object.entries(isUnused))
    if (unused) note(`${flag} does nothing in the ${context} context.`, "flowsift");
  return new Inputs(flags).one(path, async (input) => {
    const { text, notes } = await exportFile(input.file, { context, nodes, subgraph, widgets, reseed, seed });
    print(text);
    for (const each of notes) note(each, input.path);
    return EXIT.fine;
  });
}
