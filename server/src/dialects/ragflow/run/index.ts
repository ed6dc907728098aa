import type { Run } from "../../../contract/run";
import type { Scope } from "../../../contract/scope";
import { oncePer } from "../../../util/once";
import type { RagflowFile, RagflowWorkflow } from "../model";
import { stationFor } from "./needs";
import { Readiness } from "./readiness";
import { surveyOf } from "./survey";
import { unreachedIn } from "./unreached";

export function runOf({ file }: Scope<RagflowWorkflow>): Run | undefined {
  return runIn(file);
}

const runIn = oncePer((file: RagflowFile): Run | undefined => {
  const survey = surveyOf(file);
  if (!survey) return undefined;
  const readiness = new Readiness(file.workflow, survey);
  return {
    unreached: unreachedIn(file.workflow, survey),
    whyUnready(source, reader) {
      const station = stationFor(file.workflow, survey.flow, reader.id);
      const need = station && survey.needs.get(station)?.get(source);
      return need && readiness.verdictOn(need);
    },
  };
});
