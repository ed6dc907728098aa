import "./diagnostics";
import "./conversion";
import "./navigation";
import "./export";
import { runAll } from "./runner";

/** The extension host calls this, and fails the run if it rejects. */
export const run = runAll;
