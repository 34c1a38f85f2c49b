#!/usr/bin/env node
// Runs the bundled command with V8's code cache, which saves compiling it at every start.
import { readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Script } from "node:vm";

const bundle = join(__dirname, "main.js");
const source = readFileSync(bundle, "utf8");
// V8 checks a cache against its own version and flags, but against only the length of the source. The build's last
// line is a digest of the rest, so a cache can never be taken for another build's.
const cache = join(__dirname, `main.${source.slice(-17, -1)}.cache`);

function readCache(): Buffer | undefined {
  try {
    return readFileSync(cache);
  } catch (error) {
    // Without it the command is slower, and no different.
    if (error instanceof Error && "errno" in error) return undefined;
    throw error;
  }
}

const script = new Script(`(function (require, module, exports, __filename, __dirname) {${source}})`, {
  filename: bundle,
  cachedData: readCache(),
});

// Set by the build, which runs the common commands so that the cache holds their functions.
if (process.env.LIFESIGN_TRAIN_CACHE) {
  process.on("exit", () => {
    writeFileSync(`${cache}.draft`, script.createCachedData());
    renameSync(`${cache}.draft`, cache);
  });
}

/** Each takes milliseconds to load, and most commands import them without ever calling them. */
const SLOW_BUILTINS = /^(node:)?(child_process|crypto|net|readline|(fs|stream|timers)\/promises)$/;

function requireOnUse(id: string): unknown {
  if (!SLOW_BUILTINS.test(id)) return require(id);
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
