import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { bundledLicenses } from "@lifesign/presets/licenses";

export default {
  entry: { daemon: "src/main.ts" },
  format: "esm",
  target: "node20",
  clean: true,
  // One file, so that it starts quickly, and so that an upgrade cannot delete a part that it has yet to load.
  splitting: false,
  esbuildPlugins: [bundledLicenses()],
  noExternal: [/^(?!@lifesign\/sqlite$)/],
  external: ["@lifesign/sqlite"],
  banner: {
    js: 'import { createRequire as bundleRequire } from "node:module"; const require = bundleRequire(import.meta.url);',
  },
  // With this digest, a command can tell that a running daemon is another build of the same version.
  async onSuccess() {
    const digest = createHash("sha256").update(readFileSync("dist/daemon.js")).digest("hex");
    writeFileSync("dist/build.json", JSON.stringify({ digest }));
  },
};
