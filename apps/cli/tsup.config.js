// Start-up time is what a hook or a status bar pays on every call. So the command is one CommonJS file, whose parts
// are evaluated on demand, behind a launcher that hands V8 its compiled code.
export default {
  entry: { lifesign: "src/launcher.ts", main: "src/main.ts" },
  format: "cjs",
  outExtension: () => ({ js: ".js" }),
  target: "node20",
  clean: true,
  minifyWhitespace: true,
  minifySyntax: true,
  // The MCP SDK stays out: it needs all of zod, which every command would then have to load.
  noExternal: [/^(?!@lifesign\/mcp$)/],
  external: ["@lifesign/mcp"],
  define: { "import.meta.url": "bundleUrl" },
  banner: { js: 'const bundleUrl = require("node:url").pathToFileURL(__filename).href;' },
  esbuildOptions(options) {
    options.alias = { bindings: "./build/sqlite-addon.cjs" };
    options.supported = { "dynamic-import": false };
  },
};
