import { describe, expect, it } from "vitest";
import { openingLevel, readablePose, sheetOf } from "../../client/src/preview/webview/framing";
import { requireWorkflow } from "../../server/src/dialects/open";
import { certainSecrets } from "../../server/src/contract/secrets";
import { FONT } from "../../server/src/views/drawing/card";
import { pictureOf } from "../../server/src/views/drawing/picture";
import { outlineFile } from "../../server/src/views/outline";
import { corpusWorkflows, hasCorpus, readCorpus, WITH_SYNTAX_ERROR } from "../support/corpus";
import { expectInertXml, overlaps, overviewIn } from "../unit/drawing/flows";

/** Its application shipped it with a bad escape. */

/** The preview beside the text, in a window of 1280 by 800 pixels. */
const HALF_A_WINDOW = { width: 616, height: 679 };
const READABLE_PIXELS = 10;

/** A graph of at most this many boxes, and no subgraph, opens with all of them in view. */
const ALWAYS_WHOLE = 18;
/** Nearly all its boxes are in one line, which is longer than the window either way. */
const LONG_CHAIN = "n8n/ottomator--expert-agent.json";

describe.skipIf(!hasCorpus)("every corpus file outlines and draws", () => {
  it.each(corpusWorkflows())("%s", (fileName) => {
    const file = requireWorkflow(readCorpus(fileName), { fileName });
    if (fileName === WITH_SYNTAX_ERROR) return expect(() => outlineFile(file, "text")).toThrow(/syntax error/);
    const nodes = file.workflow.graphs.flatMap((graph) => graph.nodes);
    const edges = file.workflow.graphs.flatMap((graph) => graph.edges);

    const text = outlineFile(file, "text");
    expect(nodes.map(({ id }) => id).filter((id) => !text.includes(JSON.stringify(id).slice(1, -1)))).toEqual([]);
    const mermaid = outlineFile(file, "mermaid");
    expect(mermaid.match(/^ +n\d+ -\.?->/gm) ?? []).toHaveLength(edges.length);

    const picture = pictureOf(file, { room: HALF_A_WINDOW });
    expectInertXml(picture.svg);
    expect(picture.nodes.filter(({ spans }) => spans.length > 0)).toHaveLength(nodes.length);
    expect(picture.edges).toHaveLength(edges.length);
    expect(overlaps(picture)).toEqual([]);
    expectInertXml(picture.overview.svg);
    expect(overlaps(overviewIn(picture))).toEqual([]);

    const { level, scale } = readablePose(picture, openingLevel(picture, HALF_A_WINDOW), HALF_A_WINDOW);
    const { width, height } = sheetOf(picture, level);
    expect(scale * (level === "details" ? FONT.title : FONT.overview)).toBeGreaterThanOrEqual(READABLE_PIXELS);
    expect(Math.round(width * scale)).toBeLessThanOrEqual(HALF_A_WINDOW.width);
    if (picture.nodes.length <= ALWAYS_WHOLE && file.workflow.graphs.length === 1 && fileName !== LONG_CHAIN) {
      expect(Math.round(height * scale)).toBeLessThanOrEqual(HALF_A_WINDOW.height);
    }

    const secrets = certainSecrets(file).map((secret) => secret.text);
    expect(
      secrets.filter((secret) => (text + mermaid + picture.svg + JSON.stringify(picture)).includes(secret)),
    ).toEqual([]);
  });
});
