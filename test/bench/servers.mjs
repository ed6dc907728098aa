// Starting the language server, its other requests, and its memory, on large Weather files.
import { schemaOf } from "./formats.mjs";
import { ensure, flowText, interleave, race, report, timed } from "./measure.mjs";
import { after, startFlowsift, startJsonServer } from "./server.mjs";

/** A fast typist outruns the checks of a file of 10,000 nodes. */
const EDITS_PER_CHECK = 25;

/** On SIGUSR2, prints the bytes that survive a collection. */
const PROBE = `data:text/javascript,process.on("SIGUSR2",()=>{gc();gc();const m=process.memoryUsage();process.stderr.write(String(m.heapUsed+m.external))})`;

export async function benchServers() {
  const text = flowText(1000);
  const firstDiagnostics = (start) => async () => {
    let server;
    const duration = await timed(async () =>
      ensure((await (server = await start()).open(text)).length > 0, "no findings"),
    );
    await server.stop();
    return duration;
  };
  const peer = () => startJsonServer(schemaOf({ schema: "weather-essential" }));
  const result = await interleave(firstDiagnostics(startFlowsift), firstDiagnostics(peer), { rounds: 7, warmUp: 1 });
  report("Start to first diagnostics, 1,000 nodes", "JSON server", result);
  await benchRequests(text);
  await benchMemory(flowText(10_000));
}

async function benchRequests(text) {
  const server = await startFlowsift();
  await server.open(text);
  const position = after(text, '"target": "', text.lastIndexOf('"target": "'));
  for (const method of ["completion", "hover", "definition"]) {
    const request = async () => ensure(await server.ask(method, { position }), `${method} gave nothing`);
    report(`LSP ${method}, 1,000 nodes`, "`JSON.parse`", await race(request, () => JSON.parse(text)), { atMost: 1 });
  }
  await server.stop();
}

async function benchMemory(text) {
  const server = await startFlowsift(["--expose-gc", "--import", PROBE]);
  const idle = await server.retained();
  await server.open(text);
  const position = after(text, '"title": "');
  const edit = async (count) => {
    for (let done = 1; done <= count; done++) await server.type(position, "x", done % EDITS_PER_CHECK === 0);
    return (await server.retained()) - idle;
  };
  const [early, late, size] = [await edit(100), await edit(1000), text.length / 1e6];
  report(
    "Server memory, 10,000 nodes",
    "the text",
    { ours: early, peer: size, ratio: early / size },
    { atMost: 4, unit: "MB" },
  );
  report(
    "The same after 1,000 edits",
    "before",
    { ours: late, peer: early, ratio: late / early },
    { atMost: 1.02, unit: "MB" },
  );
  await server.stop();
}
