import { expect, test } from "vitest";
import { buildProgram } from "../../server/src/cli/program";
import { runCli } from "../support/cli";

test("the help has an example of every command, with flags that it takes", async () => {
  const { stdout, status } = await runCli(["--help"]);
  expect(status).toBe(0);
  for (const command of buildProgram(() => {}).commands) {
    const [, args] = new RegExp(`\\$ flowsift ${command.name()}((?: [^>\\n]*)?)(?:>|$)`, "m").exec(stdout) ?? [];
    const { operands, unknown } = command.parseOptions(args.split(" ").filter(Boolean));
    expect(unknown).toEqual([]);
    expect(operands.length).toBeGreaterThanOrEqual(
      command.registeredArguments.filter(({ required }) => required).length,
    );
  }
  expect((await runCli(["help", "scrub"])).stdout).toContain("Example:\n  $ flowsift scrub");
});
