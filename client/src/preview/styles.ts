/** The page around the picture, the theme's colours for the picture, and highlighting. */
export const PAGE_STYLES = `
body {
  --flow-canvas: var(--vscode-editor-background);
  --flow-card: color-mix(in srgb, var(--flow-canvas) 94%, white);
  --flow-text: color-mix(in srgb, var(--vscode-editor-foreground) 45%, light-dark(black, white));
  --flow-muted: color-mix(in srgb, var(--flow-text) 72%, var(--flow-canvas));
  --flow-border: color-mix(in srgb, var(--flow-text) 24%, var(--flow-canvas));
  --flow-error: var(--vscode-editorError-foreground);
  --flow-warning: var(--vscode-editorWarning-foreground);
  --flow-info: var(--vscode-editorInfo-foreground);
  --accent: var(--vscode-textLink-foreground);
  color-scheme: dark;
  display: flex;
  flex-direction: column;
  height: 100vh;
  margin: 0;
  padding: 0;
  overflow: hidden;
  background: var(--flow-canvas);
  user-select: none;
}
body.vscode-light, body.vscode-high-contrast-light { color-scheme: light; }
body.vscode-high-contrast, body.vscode-high-contrast-light {
  --flow-card: var(--flow-canvas);
  --flow-muted: var(--flow-text);
  --flow-border: var(--vscode-contrastBorder);
  --accent: var(--vscode-contrastActiveBorder);
  --faded: 1;
}

#view {
  flex: 1;
  min-height: 0;
  overflow: clip;
  position: relative;
  outline: none;
  cursor: grab;
  touch-action: none;
  background: radial-gradient(color-mix(in srgb, var(--flow-text) 13%, transparent) 1px, transparent 1.2px) 0 0 / 22px 22px;
}
#view:focus-visible { outline: 1px solid var(--vscode-focusBorder); outline-offset: -1px; }
#view.dragging { cursor: grabbing; }
#sheet.panning { will-change: transform; }
#sheet { position: absolute; transform-origin: 0 0; }
.flow { display: block; overflow: visible; text-rendering: geometricPrecision; }
.far text, .far .reach { display: none; }
.far .node > .header { fill-opacity: 0.5; }

[data-node], [data-edge] { cursor: pointer; outline: none; }
.node:hover .outline { stroke: var(--accent); }
.edge:hover .line, .edge.downstream .line, .edge.current .line { stroke-width: 2.75; }
.tracing .node:not(.current, .downstream) > text { fill-opacity: var(--faded, 0.8); }
.step:is(.current, .downstream) > .header { fill-opacity: 0.3; }
.tracing .edge:not(.current, .downstream, .faulty, .added, .removed, .changed) { stroke-opacity: var(--faded, 0.5); fill-opacity: var(--faded, 0.5); }
.node.downstream:not(.faulty, .missing, .added, .removed, .changed) .outline { stroke: var(--accent); }
.node.downstream:not(.added, .changed) .outline { stroke-width: 1.75; }
.node.current .outline { stroke: var(--accent); stroke-width: 3; }
.node.current .card, .edge.current .reach { stroke: var(--accent); stroke-opacity: 0.25; stroke-width: 12; }
.node.current .card { paint-order: stroke; }
.edge:focus-visible .line { stroke: var(--flow-text); }
.node:focus-visible .outline { stroke: var(--flow-text); stroke-width: 3; stroke-dasharray: 5 3; }

#caption {
  position: absolute;
  inset: auto 8px 8px;
  width: fit-content;
  max-height: 40%;
  padding: 6px 10px;
  overflow: hidden;
  overflow-wrap: anywhere;
  border: 1px solid var(--flow-border);
  border-radius: 6px;
  background: var(--vscode-editorHoverWidget-background);
  color: var(--flow-text);
  font-size: 12px;
  pointer-events: none;
}
#caption p { margin: 2px 0; }
#caption .error b, button.error { color: var(--flow-error); }
#caption .warning b, button.warning { color: var(--flow-warning); }
#caption .info b { color: var(--flow-info); }

#changed { display: none; }
.comparing #changed {
  display: block;
  flex: none;
  box-sizing: border-box;
  height: 24vh;
  padding: 6px 12px;
  overflow: auto;
  border-top: 1px solid var(--flow-border);
  color: var(--flow-text);
  font: 12px var(--vscode-editor-font-family);
  user-select: text;
}
#changed p { margin: 1px 0; white-space: pre-wrap; overflow-wrap: anywhere; }
#changed .plus { background: var(--vscode-diffEditor-insertedLineBackground, var(--vscode-diffEditor-insertedTextBackground)); }
#changed .minus { background: var(--vscode-diffEditor-removedLineBackground, var(--vscode-diffEditor-removedTextBackground)); }
#notice {
  position: absolute;
  inset: 10px 0 auto;
  width: fit-content;
  max-width: 80%;
  margin: auto;
  padding: 5px 12px;
  border: 1px solid var(--vscode-inputValidation-warningBorder);
  border-radius: 4px;
  background: var(--vscode-inputValidation-warningBackground);
  color: var(--vscode-foreground);
}
:is(#notice, #caption, button):empty { display: none; }
footer {
  display: flex;
  align-items: center;
  gap: 4px;
  padding: 3px 8px 3px 12px;
  border-top: 1px solid var(--flow-border);
  color: var(--flow-muted);
  font-size: 12px;
  white-space: nowrap;
}
#summary { overflow: hidden; text-overflow: ellipsis; }
.spacer { flex: 1; }
button {
  flex: none;
  min-width: 24px;
  height: 22px;
  border: 1px solid var(--vscode-contrastBorder, transparent);
  border-radius: 4px;
  background: none;
  color: var(--vscode-foreground);
  font: inherit;
  cursor: pointer;
}
button:hover { background: var(--vscode-toolbar-hoverBackground); }
button:focus-visible { outline: 1px solid var(--vscode-focusBorder); }
`;
