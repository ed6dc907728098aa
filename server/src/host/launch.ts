#!/usr/bin/env node
// What dist/cli.js and dist/server.js are: each runs its bundle from the bytecode that the build saved beside it.
// Compiling the bundle takes longer than checking most files. Another version of Node ignores the bytecode.
import { existsSync, readFileSync } from "node:fs";
import { Script } from "node:vm";

const [source, bytecode] = [".bundle.js", ".bytecode"].map((ending) => __filename.replace(/\.js$/, ending)) as [
  string,
  string,
];
const cachedData = existsSync(bytecode) ? readFileSync(bytecode) : undefined;
const script = new Script(readFileSync(source, "utf8"), { filename: source, cachedData });
(script.runInThisContext() as (...args: unknown[]) => void)(require, module, source);
