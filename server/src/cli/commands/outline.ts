import { whyUnread } from "../../dialects/open";
import { requireSound } from "../../edits/print";
import { outlineFile } from "../../views/outline";
import type { CommonFlags } from "../flags";
import { Inputs } from "../inputs";
import { EXIT, note, print } from "../terminal";

export interface OutlineFlags extends CommonFlags {
  format: "text" | "mermaid" | "svg";
}

export function runOutline(path: string, flags: OutlineFlags): Promise<number> {
  return new Inputs(flags).one(path, ({ file }) => {
    requireSound(file);
    print(outlineFile(file, flags.format));
    for (const each of whyUnread(file)) note(each, path);
    return EXIT.fine;
  });
}
