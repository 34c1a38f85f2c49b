// Bundles the view of `lifesign top`, with Ink and React, apart from the command: no other command pays for them.
import { writeFileSync } from "node:fs";
import { build } from "esbuild";

/** @type {import("esbuild").Plugin} */
const withoutDevtools = {
  name: "without-devtools",
  setup: (plugin) => plugin.onLoad({ filter: /ink.build.devtools\.js$/ }, () => ({ contents: "" })),
};

/** Gives the files that went into the bundle. */
export async function buildTopView() {
  // Ink awaits its layout engine on import, which only an ES module may do. The command's script cannot import one.
  writeFileSync("dist/top-view.cjs", 'module.exports = import("./top-view.mjs");\n');
  const { metafile } = await build({
    entryPoints: ["src/top/view/mount.tsx"],
    outfile: "dist/top-view.mjs",
    bundle: true,
    platform: "node",
    format: "esm",
    target: "node20",
    minify: true,
    metafile: true,
    logLevel: "warning",
    // Given `fetch`, the layout engine would load Node's HTTP client to read its own inlined code.
    define: { "process.env.NODE_ENV": '"production"', fetch: "undefined" },
    banner: { js: 'const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);' },
    plugins: [withoutDevtools],
  });
  return Object.keys(metafile.inputs);
}
