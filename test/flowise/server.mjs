// A real Flowise on loopback, installed in a cache folder. It needs micromamba, a C++ compiler and 3 GB.
import { execFileSync, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { homedir, tmpdir } from "node:os";
import { delimiter, join } from "node:path";

export const VERSION = "3.1.4";

const CACHE = join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "flowsift/flowise");
const NODE = join(CACHE, "node");
const MODULES = join(CACHE, "server/node_modules");
const PATH = [join(NODE, "bin"), process.env.PATH].join(delimiter);

function install() {
  if (existsSync(join(MODULES, "sqlite3/build/Release/node_sqlite3.node"))) return;
  const env = { ...process.env, PATH, CPLUS_INCLUDE_PATH: join(NODE, "include") };
  const run = (cwd, command, ...args) => execFileSync(command, args, { cwd, env, stdio: "inherit" });
  const server = join(CACHE, "server");
  mkdirSync(server, { recursive: true });
  writeFileSync(join(server, "package.json"), "{}");
  run(CACHE, "micromamba", "create", "-y", "-q", "-p", NODE, "-c", "conda-forge", "nodejs=24");
  run(
    server,
    "npm",
    "install",
    "--no-audit",
    "--no-fund",
    "--ignore-scripts",
    "--legacy-peer-deps",
    `flowise@${VERSION}`,
  );
  const nodeGyp = join(NODE, "lib/node_modules/npm/node_modules/node-gyp/bin/node-gyp.js");
  run(join(MODULES, "sqlite3"), "node", nodeGyp, "rebuild", `--nodedir=${NODE}`);
}

async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await new Promise((resolve) => probe.close(resolve));
  return port;
}

/** Starts a server with an empty database. `call` answers with the parsed body, also when the status is an error. */
export async function startFlowise() {
  install();
  const [home, port] = [mkdtempSync(join(tmpdir(), "flowsift-flowise-")), await freePort()];
  const child = spawn("node", [join(MODULES, "flowise/bin/run"), "start"], {
    cwd: home,
    stdio: ["ignore", "pipe", "ignore"],
    env: {
      PATH,
      HOME: home,
      HOST: "127.0.0.1",
      PORT: String(port),
      OFFLINE: "true",
      DISABLE_FLOWISE_TELEMETRY: "true",
      MODEL_LIST_CONFIG_JSON: join(MODULES, "flowise-components/models.json"),
    },
  });
  await new Promise((resolve, reject) => {
    child.stdout.on("data", (chunk) => chunk.includes("is listening") && resolve());
    child.on("exit", (status) => reject(new Error(`Flowise stopped with status ${status}.`)));
  });

  let cookie = "";
  async function call(route, body) {
    const response = await fetch(`http://127.0.0.1:${port}/api/v1${route}`, {
      method: body ? "POST" : "GET",
      headers: { "content-type": "application/json", "x-request-from": "internal", cookie },
      body: body && JSON.stringify(body),
    });
    cookie =
      response.headers
        .getSetCookie()
        .map((each) => each.split(";")[0])
        .join("; ") || cookie;
    return response.json();
  }
  const [email, password] = ["test@example.com", `Aa1!${randomUUID()}`];
  await call("/account/register", { user: { name: "Test", email, credential: password } });
  await call("/auth/login", { email, password });

  async function stop() {
    child.kill("SIGKILL");
    await once(child, "exit");
    rmSync(home, { recursive: true });
  }
  return { call, stop };
}
