import type { JsonPath } from "../../json/path";
import { forEachString } from "../../json/value";
import type { WorkflowFile } from "../dialect";

/** Node authors name their own settings, so only names that can mean nothing else count. */
const SECRET_NAME =
  /(?:password|passphrase|api[_-]?key|(?:api|client)[_-]?secret|(?:secret|private)[_-]?key|(?:access|auth|bot)[_-]?token)$/i;

/** The strings, at any depth of any node's settings, whose key says that they are secret. */
export function secretsByName({ workflow }: WorkflowFile): JsonPath[] {
  const paths: JsonPath[] = [];
  for (const { value, path } of workflow.graphs.flatMap((graph) => graph.nodes.flatMap((node) => node.settings))) {
    forEachString(value, path, (_, at) => {
      if (SECRET_NAME.test(String(at.at(-1)).slice(-20))) paths.push(at);
    });
  }
  return paths;
}
