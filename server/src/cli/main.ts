import { CommanderError } from "commander";
import { buildProgram } from "./program";
import { EXIT, fail } from "./terminal";

buildProgram((status) => (process.exitCode = status))
  .parseAsync()
  .catch((error: unknown) => {
    // Commander has already printed its help, version or complaint.
    process.exitCode = error instanceof CommanderError ? error.exitCode && EXIT.failed : fail(error);
  });
