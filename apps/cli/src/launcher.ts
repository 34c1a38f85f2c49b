#!/usr/bin/env node
// Runs the bundled command with V8's code cache, which saves compiling it at every start.
import { readFileSync } from "node:fs";
import { Script } from "node:vm";
import { CodeCache } from "./code-cache.js";
import { frequentNamed } from "./frequent.js";

const bundle = `${__dirname}/main.js`;
// The build leaves it ASCII, which needs no decoding.
const source = readFileSync(bundle, "latin1");
// Loading a cache takes longer the more it holds, so each frequent command has its own.
const command = frequentNamed(process.argv[2]) ?? "other";
// V8 checks a cache against only the length of the source. The build's last line is a digest of the rest.
const cache = new CodeCache(
  `${__dirname}/cache`,
  `${command}-${source.slice(-17, -1)}-${process.version}-${process.arch}.v8`,
);
const script = new Script(source, { filename: bundle, cachedData: cache.data });

// The build sets this, and runs the common commands so that the caches hold their functions.
if (cache.due || process.env.LIFESIGN_TRAIN_CACHE) {
  process.on("exit", (code) => {
    if (code === 0) cache.save(() => script.createCachedData());
  });
}

/** commander asks for it at once. It takes milliseconds to load, and most commands never use it. */
const SLOW_BUILTIN = "node:child_process";

function requireOnUse(id: string): unknown {
  if (id !== SLOW_BUILTIN) return require(id);
  return new Proxy(
    {},
    {
      get: (_, key) => require(id)[key],
      ownKeys: () => Object.keys(require(id)),
      getOwnPropertyDescriptor: (_, key) => ({ value: require(id)[key], enumerable: true, configurable: true }),
    },
  );
}

script.runInThisContext()(
  Object.assign(requireOnUse, { resolve: require.resolve }),
  module,
  exports,
  bundle,
  __dirname,
);
