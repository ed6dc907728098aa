import { CommanderError } from "commander";
import { buildProgram } from "./program";
import { EXIT, fail } from "./terminal";

for (const stream of [process.stdout, process.stderr]) {
  stream.on("error", (error: NodeJS.ErrnoException) => {
    // A reader that has seen enough, such as `head`, is no failure.
    if (error.code === "EPIPE") return;
    if (stream === process.stdout) process.stderr.write(`flowsift: Cannot write the output: ${error.message}.\n`);
    process.exit(EXIT.failed);
  });
}

buildProgram((status) => (process.exitCode = status))
  .parseAsync()
  .catch((error: unknown) => {
    // Commander has already printed its help, version or complaint.
    process.exitCode = error instanceof CommanderError ? error.exitCode && EXIT.failed : fail(error);
  });
