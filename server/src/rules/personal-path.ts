import { privateTextsIn } from "../contract/private-values";
import { manualFix, type Rule } from "../contract/rule";
import { type Change, rewrite } from "../syntax/changes";
import type { SourceDocument } from "../syntax/document";
import type { Place } from "../syntax/path";
import { groupBy } from "../util/collections";

export interface PersonalPath {
  at: Place;
  text: string;
  /** Cuts it down to its last name. */
  change: Change;
}

export function personalPaths(document: SourceDocument): PersonalPath[] {
  return privateTextsIn(document).flatMap(({ path, text, folders }) =>
    folders.map(({ start, end, pathEnd, isHome }) => ({
      at: { path, start, end: pathEnd },
      text: text.slice(start, pathEnd),
      change: rewrite({ path, start, end }, isHome ? "~" : ""),
    })),
  );
}

export const personalPath: Rule = {
  id: "personal-path",
  severity: "info",
  survivesSyntaxErrors: true,
  docs: {
    summary: "The file holds a path in a home folder or on a drive.",
    why: "The path leads nowhere on another machine, and tells whoever gets the file its author's name and how their disk is laid out.",
    fix: "Before sharing the file, run `flowsift scrub`, which cuts every such path down to the file's name. A workflow that reads the path then needs that file where its application looks.",
    evidence:
      "The example workflows of ComfyUI-CogVideoXWrapper carry their author's output folder in each video preview, and Flowise's marketplace has a path on a desktop.",
  },
  example: {
    dialect: "react-flow",
    diff: `
 { "edges": [], "nodes": [{ "id": "load", "position": { "x": 0, "y": 0 },
-  "data": { "file": "/home/someone/reports/sales.csv" } }] }
+  "data": { "file": "sales.csv" } }] }`,
  },

  checkGraph({ document }, report) {
    // Formats that keep two copies of a setting must not be left with one.
    for (const alike of groupBy(personalPaths(document), ({ text }) => text).values()) {
      const changes = alike.map(({ change }) => change);
      for (const { at } of alike) {
        report({
          at,
          message: "This path belongs to its author's machine. Cut it down to the file's name before sharing the file.",
          fixes: () => [manualFix("Keep only the file's name", changes)],
        });
      }
    }
  },
};
