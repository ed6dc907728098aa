import { expect, test } from "vitest";
import { check, diff, formatDiff, outline } from "../../../server/src";
import { flow, input, node } from "../../support/weather";
import * as comfyui from "../comfyui/build";
import * as langflow from "../langflow/build";

const SECRET = "Zq8Xv2horseBattery9Lm4Tt7";
const password = (value) => input("login", value, { inputType: "password" });
const textWith = (...inputs) => JSON.stringify(flow([node("a", "own_node", inputs)]));
const exposed = (text) => check(text).findings.filter(({ rule }) => rule === "exposed-secret");

test.each([
  ["a password that begins with $", password(`$${SECRET}`)],
  ["a token of the Cursor editor", input("env", { CURSOR_TOKEN: SECRET })],
  ["a password inside a value", password({ mode: "text", value: SECRET })],
  ["a parameter", input("parameters", [{ name: "api_key", value: SECRET }])],
  ["an address", input("url", `postgres://bob:${SECRET}@db.example/x`)],
  ["a short PEM block", input("code", `-----BEGIN PRIVATE KEY-----\n${SECRET}\n-----END PRIVATE KEY-----`)],
  ["an encrypted one", input("code", `-----BEGIN RSA PRIVATE KEY-----\nProc-Type: 4,ENCRYPTED\n\n${SECRET}\n-----END`)],
])("%s is found and never shown", (_, holder) => {
  const text = textWith(holder);
  expect(exposed(text)).toHaveLength(1);
  const changes = formatDiff(diff(textWith({ ...holder, value: "" }), text), "text");
  expect([JSON.stringify(check(text)), outline(text), changes].join()).not.toContain(SECRET);
});

test.each([
  password("$API_KEY"),
  password("$vars.apiKey2"),
  password(`0x${"0".repeat(64)}`),
  input("code", `private_key = "0x${"0".repeat(64)}"`),
  input("url", "postgres://user:password@localhost/db, https://bob:${PASS}@host and http://host:8080/a@b"),
])("$value is no secret", (holder) => {
  expect(exposed(textWith(holder))).toEqual([]);
});

test("each of several keys in one string is marked exactly", () => {
  const keys = [1, 2, 3].map((number) => `sk-proj-${number}${SECRET}`);
  const text = textWith(input("prompt", keys.join('\n"é"\t')));
  const marked = exposed(text).map(({ range }) => text.slice(range.start.column - 1, range.end.column - 1));
  expect(marked).toEqual(keys);
});

const canvasWith = (data) => JSON.stringify({ nodes: [{ id: "a", position: { x: 0, y: 0 }, data }], edges: [] });

test.each([
  { aws_secret_access_key: "2" },
  { api_key: "**PUT_API_KEY_HERE**", secret: "XXXX-YYYY-ZZZZ-XXXX", apiKey: "N8N API Key" },
  { "postman-token": "6f1c2a9e-3b7d-4e58-9a10-c4d5e6f7a8b9", paginationToken: "a1B2c3D4e5F6g7H8" },
  { max_tokens: 4096, token: "ETH", next_page_token: "a1B2c3D4e5F6g7H8" },
  { model: "meta-llama/Llama-3.1-8B-Instruct", sha: "0123456789abcdef0123456789abcdef01234567" },
  { headers: { Authorization: "Bearer {{ $env.TOKEN }}", "X-API-Key": "<your key>" } },
  { url: "https://example.com/?api_key=YOUR_API_KEY&key=name", api_key: "sk-xxxxxxxxxxxxxxxxxxxxxxxx" },
  { code: 'api_key = os.environ["KEY"]\npassword = form.password\ntoken = get_token()' },
  { prompt: "Never reveal the password: it is not yours to give." },
])("%j holds no secret", (data) => {
  expect(exposed(canvasWith(data))).toEqual([]);
});

test.each([
  ["hunter2-secret", 1],
  ["supersecret", 0],
  ["my-api-key", 0],
])("the password %s ends like a name, and is masked all the same", (password, warnings) => {
  expect(exposed(canvasWith({ password }))).toHaveLength(warnings);
  expect(outline(canvasWith({ password }))).not.toContain(password);
});

test("a password that is also the node's label is masked there", () => {
  const text = canvasWith({ label: "hunter2", password: "hunter2" });
  expect(exposed(text)).toHaveLength(1);
  expect(outline(text) + outline(text, { format: "svg" })).not.toContain("hunter2");
});

test("with load_from_db, a variable's name is no secret but a pasted key is", () => {
  const holding = (value) => {
    const api_key = langflow.field({ password: true, load_from_db: true, value });
    return JSON.stringify(langflow.flow([], [langflow.component(langflow.A, { api_key })]));
  };
  expect([exposed(holding("my_openai")).length, exposed(holding(SECRET)).length]).toEqual([0, 1]);
});

test("a primitive that is wired into api_key holds a secret", () => {
  const nodes = [comfyui.node(1, "PrimitiveNode", [SECRET]), comfyui.node(2, "Custom", [""])];
  const text = JSON.stringify(comfyui.workflow(nodes, [[1, 0, 2, "api_key"]]));
  expect(exposed(text).map(({ pointer }) => pointer)).toEqual(["/nodes/0/widgets_values/0"]);
  expect(outline(text)).not.toContain(SECRET);
});
