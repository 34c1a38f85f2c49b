export default {
  entry: { lifesign: "src/main.ts" },
  format: "esm",
  target: "node20",
  clean: true,
  // Bundled, because loading hundreds of files would double the start-up time. Each command loads only its chunks.
  splitting: true,
  noExternal: [/^(?!better-sqlite3$)/],
  external: ["better-sqlite3"],
  banner: {
    js: 'import { createRequire as bundleRequire } from "node:module"; const require = bundleRequire(import.meta.url);',
  },
};
