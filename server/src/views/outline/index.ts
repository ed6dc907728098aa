import type { WorkflowFile } from "../../contract/dialect";
import { requireSound } from "../../edits/print";
import { sceneOf } from "../drawing/scene";
import { drawScene } from "../drawing/svg";
import { STANDALONE_STYLES } from "../drawing/theme";
import { mermaidOutline } from "./mermaid";
import { textOutline } from "./text";
import { printableJson } from "../../text/json";
import { Values } from "../values";

export type OutlineFormat = "text" | "json" | "mermaid" | "svg";

/** Ends with a line break. Refuses a file with syntax errors, of which any outline would be a guess. */
export function outlineFile(file: WorkflowFile, format: OutlineFormat): string {
  requireSound(file);
  if (format === "json") return printableJson(new Values(file).outline());
  if (format === "svg") return `${drawScene(sceneOf(file), STANDALONE_STYLES)}\n`;
  return `${(format === "mermaid" ? mermaidOutline(file) : textOutline(file)).join("\n")}\n`;
}
