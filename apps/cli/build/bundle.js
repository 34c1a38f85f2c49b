// Start-up time is what a hook or a status bar pays on every call. So the command is one file, whose modules run on
// demand, behind a launcher that hands V8 its compiled code.
import { createHash } from "node:crypto";
import { chmodSync, rmSync, writeFileSync } from "node:fs";
import { licensesOf } from "@lifesign/presets/licenses";
import { build } from "esbuild";
import { onDemand } from "./on-demand.js";
import { sqliteAddons } from "./sqlite-addons.js";
import { buildTopView } from "./top-view.js";

/** @type {import("esbuild").BuildOptions} */
const common = { bundle: true, platform: "node", format: "cjs", target: "node20", logLevel: "warning" };

rmSync("dist", { recursive: true, force: true });
await build({ ...common, entryPoints: ["src/launcher.ts"], outfile: "dist/lifesign.js" });
chmodSync("dist/lifesign.js", 0o755);
writeFileSync("dist/package.json", '{ "type": "commonjs" }\n');

/** @type {string[]} */
const inlined = [];
const { outputFiles, metafile } = await build({
  ...common,
  entryPoints: ["./src/main.ts"],
  write: false,
  metafile: true,
  minify: true,
  supported: { "dynamic-import": false },
  banner: { js: 'const bundleUrl = require("node:url").pathToFileURL(__filename).href;' },
  // The MCP SDK stays out: it needs all of zod. So does the terminal emulator, which every command would have to read.
  plugins: [
    sqliteAddons,
    onDemand({ external: ["@lifesign/mcp", "@xterm/headless", "@xterm/addon-unicode11"], inlined }),
  ],
});
writeFileSync(
  "dist/licenses.txt",
  licensesOf([...Object.keys(metafile.inputs), ...inlined, ...(await buildTopView())]),
);
// The launcher reads it as ASCII. esbuild leaves other characters only in regular expressions, where an escape means the same.
const code = (outputFiles[0]?.text ?? "").replace(
  /[\u0080-\uffff]/g,
  (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`,
);
const digest = createHash("sha256").update(code).digest("hex").slice(0, 16);
writeFileSync("dist/main.js", `(function (require, module, exports, __filename, __dirname) {${code}})\n// ${digest}\n`);
