import { randomUUID } from "node:crypto";
import { PAGE_STYLES } from "./styles";

const KEYS =
  "Arrow keys move between nodes, W through a node's wires, F through the findings, and C through the changes. Enter shows the JSON. " +
  "Shift and arrows pan, plus and minus zoom, 1 zooms to the selection, and 0 fits.";

/** The empty page. Nothing from the user's file is ever written into it. */
export function pageHtml(scriptUri: string): string {
  const nonce = randomUUID();
  const policy = `default-src 'none'; base-uri 'none'; form-action 'none'; script-src 'nonce-${nonce}'; style-src 'nonce-${nonce}'`;
  return `<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<title>Workflow graph</title>
<style nonce="${nonce}" id="picture-styles"></style>
<style nonce="${nonce}">${PAGE_STYLES}</style>
</head>
<body>
<main id="view" tabindex="0" role="application" aria-label="Workflow graph. ${KEYS}"><div id="sheet"></div>
<aside id="caption" aria-live="polite"></aside>
</main>
<section id="changed" tabindex="0" aria-live="polite" aria-label="What changed"></section>
<p id="notice" role="status"></p>
<footer>
<span id="summary"></span>
<button id="errors" class="error" title="Next error (F steps through all findings)"></button>
<button id="warnings" class="warning" title="Next warning (F steps through all findings)"></button>
<button id="changes" title="Next change (C)"></button>
<span class="spacer"></span>
<button id="level" title="Switch between titles alone, and ports and values (D)"></button>
<button id="zoom-out" title="Zoom out (-)" aria-label="Zoom out">−</button>
<button id="zoom-in" title="Zoom in (+)" aria-label="Zoom in">+</button>
<button id="fit" title="Fit the whole graph (0)">Fit</button>
</footer>
<script nonce="${nonce}" src="${scriptUri}"></script>
</body>
</html>`;
}
