#!/usr/bin/env node
// What dist/cli.js and dist/server.js are. Node's compile cache, from 22.8 on, covers only what loads after it is enabled.
import nodeModule, { createRequire } from "node:module";

(nodeModule as { enableCompileCache?(): void }).enableCompileCache?.();
createRequire(__filename)(__filename.replace(/\.js$/, ".bundle.js"));
