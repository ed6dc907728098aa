// Each editing command as a process, against a check of the same real file.
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { BARE_ENV, CORPUS, DIST, ensure, race, report } from "./measure.mjs";

export async function benchEditing() {
  const file = join(CORPUS, "ragflow/deep_research.json");
  const run = (name, ...args) => {
    const { status } = spawnSync(process.execPath, [join(DIST, "cli.js"), name, file, ...args], { env: BARE_ENV });
    ensure(status === 0, `${name} failed`);
  };
  const [agent, reply] = ["Agent:NewPumasLick", "Message:OrangeYearsShine"];
  const commands = [
    ["get", agent, "sys_prompt"],
    ["set", agent, "sys_prompt", "Be brief."],
    ["add", "Message"],
    ["connect", "begin", reply],
    ["disconnect", agent, reply],
  ];
  for (const command of commands) {
    const times = await race(
      () => run(...command),
      () => run("check"),
      { rounds: 11, warmUp: 1 },
    );
    report(`\`flowsift ${command[0]}\`, RAGFlow, 148 kB`, "`check`", times, { atMost: 1.5 });
  }
}
