import { requireSound } from "../../edits/print";
import { outlineFile } from "../../views/outline";
import type { CommonFlags } from "../flags";
import { Inputs } from "../inputs";
import { EXIT, print } from "../terminal";

export interface OutlineFlags extends CommonFlags {
  format: "text" | "json" | "mermaid" | "svg";
}

export function runOutline(path: string, flags: OutlineFlags): Promise<number> {
  return new Inputs(flags).one(path, ({ file }) => {
    requireSound(file);
    print(outlineFile(file, flags.format));
    return EXIT.fine;
  });
}
