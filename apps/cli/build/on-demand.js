// An esbuild plugin. In an ordinary bundle every module runs, and every function is loaded, at every start. With this,
// each of the workspace's modules is a closure that runs when one of its exports is first used. That is safe because
// no package has side effects on import.
import { readFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { dirname, join, relative, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { transformSync } from "@babel/core";
import toCommonJs from "@babel/plugin-transform-modules-commonjs";
import { build, transform } from "esbuild";

const ROOT = fileURLToPath(new URL("../../..", import.meta.url));
/** It stays an import, so that esbuild can leave out the most of zod that is not used. */
const ZOD_IMPORT = /^import \* as z from "zod\/mini";$/m;
/** These are bundled as they are. */
const PLAIN = /^(zod|@lifesign\/sqlite|commander)(\/|$)/;

/**
 * A Babel plugin. The one before it wraps each import in a function that remembers it. esbuild's `require` does that
 * already for a bundled module, and two thousand functions fewer are quicker to load.
 */
const withoutGetters = ({ types }) => ({
  post({ path: program }) {
    program.scope.crawl();
    for (const { path, referencePaths } of Object.values(program.scope.bindings)) {
      // Written code has a place in the source.
      if (!path.isFunctionDeclaration() || path.node.id.loc) continue;
      const call = path.node.body.body[0]?.declarations?.[0].init;
      if (call?.callee?.name !== "require" || !call.arguments[0].value.match(/^(\.|@lifesign\/)/)) continue;
      for (const { parentPath } of referencePaths) parentPath.replaceWith(types.cloneNode(call));
      path.remove();
    }
  },
});

/** @param {string} path */
async function lazyModule(path) {
  const { code } = await transform(readFileSync(path, "utf8"), {
    loader: "ts",
    target: "node20",
    define: { "import.meta.url": "bundleUrl" },
    supported: { "dynamic-import": true },
    tsconfigRaw: { compilerOptions: { verbatimModuleSyntax: true, useDefineForClassFields: true } },
  });
  const lazy = transformSync(code.replace(ZOD_IMPORT, ""), {
    configFile: false,
    babelrc: false,
    assumptions: { enumerableModuleMeta: true },
    plugins: [[toCommonJs, { lazy: () => true }], withoutGetters],
  });
  return `${ZOD_IMPORT.exec(code)?.[0] ?? ""}\n${lazy?.code}`;
}

/** A library as one closure. @param {string} name @param {string} absWorkingDir @param {string[]} inlined */
async function closedLibrary(name, absWorkingDir, inlined) {
  const { outputFiles, metafile } = await build({
    entryPoints: [name],
    absWorkingDir,
    bundle: true,
    platform: "node",
    format: "cjs",
    target: "node20",
    define: { "import.meta.url": "bundleUrl" },
    // jsonc-parser's UMD build cannot be bundled.
    mainFields: ["module", "main"],
    write: false,
    metafile: true,
  });
  inlined.push(...Object.keys(metafile.inputs).map((file) => resolve(absWorkingDir, file)));
  return outputFiles[0]?.text;
}

/**
 * @param {{ external: string[], inlined: string[] }} options `inlined` collects the files that libraries bring in.
 * @returns {import("esbuild").Plugin}
 */
export const onDemand = ({ external, inlined }) => ({
  name: "on-demand",
  setup(plugin) {
    plugin.onResolve({ filter: /./, namespace: "source" }, ({ path, resolveDir }) => {
      if (isBuiltin(path) || external.includes(path)) return { path, external: true };
      if (PLAIN.test(path) || path.endsWith(".json")) return undefined;
      if (path.startsWith(".")) return source(join(resolveDir, path.replace(/\.js$/, ".ts")));
      const [, name, entry = "index"] = /^@lifesign\/([^/]+)(?:\/(.+))?$/.exec(path) ?? [];
      if (name) return source(join(ROOT, "packages", name, "src", `${entry}.ts`));
      return { path, namespace: "library", pluginData: resolveDir };
    });
    plugin.onResolve({ filter: /\/main\.ts$/ }, ({ kind, path, resolveDir }) =>
      kind === "entry-point" ? source(resolve(resolveDir, path)) : undefined,
    );
    // A name relative to the workspace keeps the builder's folders out of the bundle.
    const source = (/** @type {string} */ file) => ({ path: relative(ROOT, file), namespace: "source" });
    plugin.onLoad({ filter: /./, namespace: "source" }, async ({ path }) => ({
      contents: await lazyModule(join(ROOT, path)),
      resolveDir: dirname(join(ROOT, path)),
    }));
    plugin.onLoad({ filter: /./, namespace: "library" }, async ({ path, pluginData }) => ({
      contents: await closedLibrary(path, pluginData, inlined),
    }));
  },
});
