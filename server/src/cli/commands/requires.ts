import { type Requirements, requirementsOf } from "../../operations/requires";
import { requirementsAsText } from "../../views/requirements";
import type { CommonFlags } from "../flags";
import { Inputs } from "../inputs";
import { EXIT, print } from "../terminal";

export interface RequiresFlags extends CommonFlags {
  format: "text" | "json";
}

export async function runRequires(paths: readonly string[], flags: RequiresFlags): Promise<number> {
  const files: (Requirements & { path: string })[] = [];
  const inputs = new Inputs(flags, { readsImages: true });
  const status = await inputs.forEach(paths.length > 0 ? paths : ["."], ({ path, file }) => {
    const { dialect, requirements } = requirementsOf(file);
    if (flags.format === "text") print((files.length > 0 ? "\n" : "") + requirementsAsText(path, file, requirements));
    files.push({ path, dialect, requirements });
    return EXIT.fine;
  });
  if (flags.format === "json") print(`${JSON.stringify({ files }, null, 2)}\n`);
  return status;
}
