import type { WorkflowFile } from "../contract/dialect";
import type { Span } from "../syntax/text-edits";
import { plainText } from "./markdown";
import { spanOfNode, touches } from "./selection";

export interface Hint {
  offset: number;
  label: string;
}

/** Names the settings that a file gives by position alone, such as ComfyUI's `widgets_values`. */
export function hintsIn(file: WorkflowFile, span: Span): Hint[] {
  return file.workflow.graphs.flatMap(({ nodes }) =>
    nodes.flatMap((node) => {
      const positional = node.settings.filter(({ path, spec }) => spec && typeof path.at(-1) === "number");
      if (positional.length === 0 || !touches(spanOfNode(file, node), span)) return [];
      return positional
        .filter(({ path }) => file.document.valueAt(path) !== undefined)
        .map(({ name, path }) => ({
          offset: file.document.spanOf({ path, part: "value" }).start,
          label: plainText(name),
        }))
        .filter(({ offset }) => span.start <= offset && offset <= span.end);
    }),
  );
}
