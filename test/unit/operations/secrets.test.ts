import { expect, test } from "vitest";
import { check, diff, formatDiff, outline } from "../../../server/src";
import { flow, input, node } from "../../support/weather";

const SECRET = "Zq8Xv2horseBattery9Lm4Tt7";
const password = (value) => input("login", value, { inputType: "password" });
const textWith = (...inputs) => JSON.stringify(flow([node("a", "own_node", inputs)]));
const exposed = (text) => check(text).findings.filter(({ rule }) => rule === "exposed-secret");

test.each([
  ["a password that begins with $", password(`$${SECRET}`)],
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
