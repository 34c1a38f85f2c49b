export default {
  entry: { lifesign: "src/main.ts" },
  format: "esm",
  target: "node20",
  clean: true,
  // Bundled, because loading hundreds of files would double the start-up time. Each command loads only its chunks.
  splitting: true,
  // The MCP SDK stays out: it needs all of zod, which would then be in the chunks of every command.
  noExternal: [/^(?!better-sqlite3$|@lifesign\/mcp$)/],
  external: ["better-sqlite3", "@lifesign/mcp"],
  banner: {
    js: 'import { createRequire as bundleRequire } from "node:module"; const require = bundleRequire(import.meta.url);',
  },
};
