import { describe, expect, it } from "vitest";
import { requireWorkflow } from "../../server/src/dialects/open";
import { findSecrets } from "../../server/src/contract/secrets";
import { pictureOf } from "../../server/src/views/drawing/picture";
import { outlineFile } from "../../server/src/views/outline";
import { corpusWorkflows, hasCorpus, readCorpus } from "../support/corpus";
import { expectInertXml, overlaps } from "../unit/drawing/flows";

/** Its application shipped it with a bad escape. */
const NOT_JSON = "ragflow/extra/v0.19.1-customer_service.json";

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

    const picture = pictureOf(file);
    expectInertXml(picture.svg);
    expect(picture.nodes.filter(({ spans }) => spans.length > 0)).toHaveLength(nodes.length);
    expect(picture.edges).toHaveLength(edges.length);
    expect(overlaps(picture)).toEqual([]);

    const secrets = findSecrets(file).map(({ span }) => file.document.text.slice(span.start, span.end));
    expect(secrets.filter((secret) => (text + mermaid + picture.svg).includes(secret))).toEqual([]);
  });
});
