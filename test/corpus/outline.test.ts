import { describe, expect, it } from "vitest";
import { openingLevel, readablePose, sheetOf } from "../../client/src/preview/webview/framing";
import { requireWorkflow } from "../../server/src/dialects/open";
import { findSecrets } from "../../server/src/contract/secrets";
import { FONT } from "../../server/src/views/drawing/card";
import { pictureOf } from "../../server/src/views/drawing/picture";
import { outlineFile } from "../../server/src/views/outline";
import { corpusWorkflows, hasCorpus, readCorpus } from "../support/corpus";
import { expectInertXml, overlaps, overviewIn } from "../unit/drawing/flows";

/** Its application shipped it with a bad escape. */
const NOT_JSON = "ragflow/extra/v0.19.1-customer_service.json";

/** The preview beside the text, in a window of 1280 by 800 pixels. */
const HALF_A_WINDOW = { width: 616, height: 679 };
const READABLE_PIXELS = 10;

/** A graph of at most this many boxes, and no subgraph, opens with all of them in view. */
const ALWAYS_WHOLE = 18;

describe.skipIf(!hasCorpus)("every corpus file outlines and draws", () => {
  it.each(corpusWorkflows())("%s", (fileName) => {
    const file = requireWorkflow(readCorpus(fileName), { fileName });
    if (fileName === NOT_JSON) return expect(() => outlineFile(file, "text")).toThrow(/syntax error/);
    const nodes = file.workflow.graphs.flatMap((graph) => graph.nodes);
    const edges = file.workflow.graphs.flatMap((graph) => graph.edges);

    const text = outlineFile(file, "text");
    expect(nodes.map(({ id }) => id).filter((id) => !text.includes(id))).toEqual([]);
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
    if (picture.nodes.length <= ALWAYS_WHOLE && file.workflow.graphs.length === 1) {
      expect(Math.round(height * scale)).toBeLessThanOrEqual(HALF_A_WINDOW.height);
    }

    const secrets = findSecrets(file).map(({ span }) => file.document.text.slice(span.start, span.end));
    expect(
      secrets.filter((secret) => (text + mermaid + picture.svg + JSON.stringify(picture)).includes(secret)),
    ).toEqual([]);
  });
});
