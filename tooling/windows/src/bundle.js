// Vitest's own command cannot run under Wine, which neither loads its compilers nor shows pnpm's links as links.
// So the tests are compiled outside, into one file, with Vitest's runner and assertions.
import { readFile } from "node:fs/promises";
import { join, relative, win32 } from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";
import { ROOT, windowsPath } from "./paths.js";

/** Each module goes on finding its fixtures and programs beside its own source. @type {import("esbuild").Plugin} */
const keepLocations = {
  name: "keep-locations",
  setup({ onLoad }) {
    onLoad({ filter: /\.(ts|[cm]?js)$/ }, async ({ path }) => {
      const location = windowsPath(path);
      const folder = JSON.stringify(win32.dirname(location));
      const contents = (await readFile(path, "utf8"))
        .replaceAll("import.meta.url", JSON.stringify(pathToFileURL(location, { windows: true }).href))
        .replaceAll("import.meta.dirname", folder)
        .replaceAll("path.join(__dirname,", `path.join(${folder},`);
      return { contents, loader: path.endsWith(".ts") ? "ts" : "js" };
    });
  },
};

/**
 * Writes a program that runs these test files, and returns its path on Windows.
 * @param {string[]} files @param {string} folder
 */
export async function bundleTests(files, folder) {
  const loaders = files.map((file) => `${JSON.stringify(relative(ROOT, file))}: () => import(${JSON.stringify(file)})`);
  const outfile = join(folder, "tests.mjs");
  await build({
    stdin: {
      contents: `import { runTests } from "./runner.js"; await runTests({ ${loaders.join(", ")} });`,
      resolveDir: join(ROOT, "tooling", "windows", "src"),
    },
    outfile,
    bundle: true,
    platform: "node",
    format: "esm",
    target: "node22",
    mainFields: ["module", "main"],
    sourcemap: true,
    sourcesContent: false,
    logLevel: "error",
    // Node 22 never loads it.
    external: ["@lifesign/sqlite-legacy"],
    plugins: [keepLocations],
    // For the CommonJS modules in the bundle.
    banner: { js: 'const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);' },
  });
  return windowsPath(outfile);
}
