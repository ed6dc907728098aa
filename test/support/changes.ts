import { applyEdits } from "../../server/src/syntax/text-edits";

export const applyChanges = (document, changes) => applyEdits(document.text, document.print(changes));
