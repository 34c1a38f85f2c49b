export default {
  entry: { daemon: "src/main.ts" },
  format: "esm",
  target: "node20",
  clean: true,
  // Bundled, so that it starts quickly.
  splitting: true,
  noExternal: [/^(?!better-sqlite3$)/],
  external: ["better-sqlite3"],
  banner: {
    js: 'import { createRequire as bundleRequire } from "node:module"; const require = bundleRequire(import.meta.url);',
  },
};
