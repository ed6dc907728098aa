import { canvasWriter } from "../../contract/canvas/writer";
import type { GraphWriter } from "../../contract/graph-writer";
import { copyRecords } from "../../contract/writing/copying";
import { appendEach } from "../../syntax/changes";

export const writer: GraphWriter = {
  ...canvasWriter,
  hasPlainEdges: true,
  add: (writing, created, copied) => [
    ...appendEach(
      writing.file.document,
      created.map(({ id, type, position, parent }) => [
        writing.graph.nodesPath!,
        { id, type, position: { ...position }, data: {}, parentId: parent },
      ]),
    ),
    ...copyRecords(writing, copied),
  ],
};
