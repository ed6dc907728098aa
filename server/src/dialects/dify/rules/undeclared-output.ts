import { correction, type Fix, type Rule, suggestionFixes, unsafeFix } from "../../../contract/rule";
import { UNDECLARED_OUTPUT } from "../../../contract/shared-rules";
import type { GraphNode } from "../../../graph/model";
import { rewrite } from "../../../syntax/changes";
import { isTypo, suggester } from "../../../text/names";
import { didYouMean, quote, quoteList } from "../../../text/wording";
import type { DifyWorkflow } from "../model";
import { effectOf, type Reading, readingsIn, severityOf } from "../references";
import { isInside } from "../run";
import type { Part } from "../uses";
import { isOfRound, mayGive, outputsOf } from "../variables";

/** The kinds whose outputs are all in the file, so that no version of Dify has others. */
const SELF_DECLARED = new Set<unknown>(["start", "code"]);

/** What a reference to such a node means, unless it is a slip for another output. */
const MAIN_OUTPUTS = new Map<unknown, string>([
  ["llm", "text"],
  ["template-transform", "output"],
  ["document-extractor", "text"],
]);

export const undeclaredOutput: Rule<DifyWorkflow> = {
  ...UNDECLARED_OUTPUT,
  checkGraph(file, report) {
    const suggest = suggester();
    for (const reading of readingsIn(file)) {
      const [first, output] = reading.use.parts;
      const source = reading.graph.nodesById.get(first!.name);
      if (!source || !output) continue;
      const { at, name } = output;
      if (mayGive(source, name)) {
        const message = whyOutOfReach(reading, source, name);
        if (message) report({ at, severity: severityOf(reading, "warning"), message });
        continue;
      }
      const outputs = outputsOf(source);
      const [similar, main] = [suggest(name, outputs), MAIN_OUTPUTS.get(source.type)];
      const likely = main && !similar.some((each) => isTypo(name, each)) ? [main] : similar;
      const advice = outputs.size > 0 ? `It has ${quoteList([...outputs], "and")}.` : "Refer to another node.";
      report({
        at,
        severity: severityOf(reading, SELF_DECLARED.has(source.type) ? "error" : "warning"),
        message: `${quote(source.id)} has no output ${quote(name)}, so ${effectOf(reading.use)}.${didYouMean(likely[0], advice)}`,
        fixes: () => fixesFor(source, output, likely),
      });
    }
  },
};

function whyOutOfReach({ graph, reader }: Reading, source: GraphNode, output: string): string | undefined {
  if (source.type !== "iteration" || source === reader) return undefined;
  const isInBody = isInside(graph, reader, source);
  if (isOfRound(source, output) === isInBody) return undefined;
  return isInBody
    ? `${quote(source.id)} has no ${quote(output)} until its last round is over. Inside it, use "item" or "index".`
    : `${quote(source.id)} has ${quote(output)} only inside its body. After it, use "output".`;
}

function fixesFor(source: GraphNode, { name, at }: Part, likely: readonly string[]): Fix[] {
  const candidates = likely.length > 0 ? likely : [...outputsOf(source)].slice(0, 3);
  return suggestionFixes(candidates, (meant) =>
    meant === MAIN_OUTPUTS.get(source.type)
      ? unsafeFix(`Change to ${quote(meant)}`, [rewrite(at, meant)])
      : correction(name, meant, [rewrite(at, meant)]),
  );
}
