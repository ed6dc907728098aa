import { describeNote } from "../operations/convert";
import type { Status } from "./protocol";
import type { Session } from "./session";
import type { Snapshot } from "./snapshot";

export function statusOf(session: Session, snapshot: Snapshot): Status {
  const { dialect, workflow } = snapshot.file;
  const { notes = [] } = workflow;
  const format = { dialect: dialect.name, title: dialect.title };
  const obstacle = session.obstacleToEditing(snapshot);
  if (obstacle) {
    const cause = obstacle.code === "configuration" ? "configuration error" : "syntax error";
    const refusal = { cause, reason: obstacle.message } as const;
    return { ...format, refusal, frontendFields: 0, canConvertToFull: false, notes: [...notes] };
  }
  const { forecast } = snapshot;
  return {
    ...format,
    form: forecast.changesText ? "full" : "essential",
    frontendFields: forecast.fieldsRemoved,
    canConvertToFull: dialect.toFull !== undefined,
    notes: [...forecast.notes.filter(({ kind }) => kind === "left").map(describeNote), ...notes],
  };
}
