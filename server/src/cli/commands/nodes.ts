// The commands that act on nodes named by id.
import { deleteNodes } from "../../operations/delete";
import { downstreamIn, type DownstreamOptions } from "../../operations/downstream";
import { renameNode } from "../../operations/rename";
import { selectNodes, withNotesOf } from "../../operations/select";
import { printable, quoteList } from "../../text/wording";
import type { CommonFlags } from "../flags";
import { type Input, Inputs, save } from "../inputs";
import { EXIT, note, print } from "../terminal";

export interface EditFlags extends CommonFlags {
  write?: boolean;
  subgraph?: string;
}

export function runDownstream(path: string, ids: string[], flags: CommonFlags & DownstreamOptions): Promise<number> {
  return new Inputs(flags).one(path, (input) => {
    const chosen = selectNodes(input.file, ids, flags.subgraph);
    const lines = downstreamIn(chosen, flags).map((id) => `${printable(id)}\n`);
    return deliver(input, {}, lines.join(""), chosen.notes ?? []);
  });
}

export function runRename(path: string, oldId: string, newId: string, flags: EditFlags): Promise<number> {
  return new Inputs(flags).one(path, (input) => {
    const chosen = selectNodes(input.file, [oldId], flags.subgraph);
    const { text, notes } = withNotesOf(chosen, renameNode(chosen.scope, chosen.nodes[0]!, newId));
    return deliver(input, flags, text, notes);
  });
}

export function runDelete(path: string, ids: string[], flags: EditFlags): Promise<number> {
  return new Inputs(flags).one(path, (input) => {
    const chosen = selectNodes(input.file, ids, flags.subgraph);
    const { text, removed, notes } = withNotesOf(chosen, deleteNodes(chosen.scope, chosen.nodes));
    return deliver(input, flags, text, [`Deleted ${quoteList(removed, "and", 20)}.`, ...notes]);
  });
}

export function deliver(input: Input, { write }: EditFlags, text: string, notes: readonly string[]): number {
  if (write) save(input, text);
  else print(text);
  for (const each of notes) note(each, input.path);
  return EXIT.fine;
}
