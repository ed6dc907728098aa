import type { WorkflowFile } from "../contract/dialect";
import { mentionsIn, referencesIn } from "../contract/mentions";
import { type Place, samePath } from "../syntax/path";
import type { Span } from "../syntax/text-edits";
import { edgesOn, handlePathsOf, listingsOf, placesOfPort, type Target, targetAt } from "./targets";

export interface Occurrence {
  span: Span;
  defines: boolean;
}

export function definitionAt(file: WorkflowFile, offset: number): Span | undefined {
  const target = targetAt(file, offset);
  const place = target && definitionOf(file, target);
  return place && file.document.nameSpanOf(place);
}

/** Every place that names what is at `offset`, in file order. */
export function occurrencesAt(file: WorkflowFile, offset: number): Occurrence[] {
  const target = targetAt(file, offset);
  if (!target) return [];
  const definition = definitionOf(file, target);
  const occurrences = usesOf(file, target).map((place) => ({ span: file.document.nameSpanOf(place), defines: false }));
  if (definition) occurrences.push({ span: file.document.nameSpanOf(definition), defines: true });
  const distinct = new Map(occurrences.map((each) => [each.span.start, each]));
  return [...distinct.values()].sort((a, b) => a.span.start - b.span.start);
}

function definitionOf(file: WorkflowFile, target: Target): Place | undefined {
  switch (target.kind) {
    case "node":
      return target.node?.idAt;
    case "port":
      // A port that is only implied comes with its node.
      return placesOfPort(file, target.port)[0] ?? target.node.idAt;
    case "output":
      return declarationsOf(target)[0] ?? target.node.idAt;
    case "variable":
      return target.definedAt;
    case "link":
      return { path: target.edge.idPath ?? target.edge.path };
  }
}

function usesOf(file: WorkflowFile, target: Target): Place[] {
  const { graph } = target;
  switch (target.kind) {
    case "node":
      return mentionsIn(file).flatMap((each) => (each.graph === graph && each.nodeId === target.nodeId ? each.at : []));
    case "port":
      return edgesOn(target).flatMap((edge) => handlePathsOf(edge[target.side]).map((path) => ({ path })));
    case "output": {
      const references = referencesIn(file).filter(({ name }) => name === target.node.id);
      const uses = references.flatMap(({ output }) => (output?.name === target.name ? output.at : []));
      return [...declarationsOf(target), ...uses];
    }
    case "variable":
      return referencesIn(file).flatMap(({ at, definedAt }) =>
        definedAt && samePath(definedAt.path, target.definedAt.path) ? at : [],
      );
    case "link":
      return listingsOf(file, target.edge).map((path) => ({ path }));
  }
}

function declarationsOf({ node, name }: Extract<Target, { kind: "output" }>): Place[] {
  return (node.results ?? []).flatMap((each) => (each.name === name ? each.at : []));
}
