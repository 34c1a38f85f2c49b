/**
 * A package that is loaded by `require` must get its siblings that way too, even those that it loads on demand.
 * Otherwise an app holds two copies of their classes. Other packages stay `import()`: some, like execa, have no CommonJS.
 * @type {NonNullable<import("tsup").Options["plugins"]>[number]}
 */
const commonJs = {
  name: "common-js",
  renderChunk(code) {
    if (this.format !== "cjs") return undefined;
    return {
      code: code
        .replace(/\bimport\(("(?:@lifesign|\.)\/[^"]+")\)/g, "Promise.resolve().then(() => require($1))")
        // The usual shim is wrong in an Electron window, and in a path with a # or a %.
        .replaceAll("import.meta.url", 'require("url").pathToFileURL(__filename).href'),
    };
  },
};

/** @type {import("tsup").Options} A library, for both `import` and `require`. */
export const library = {
  entry: ["src/index.ts"],
  format: ["esm", "cjs"],
  target: "node20",
  // Entry points share their code in CommonJS too. Tree shaking makes Rollup do that conversion, which keeps `import()`.
  splitting: true,
  treeshake: true,
  plugins: [commonJs],
  // `npm run typecheck` checks the types, and doing so here would double the time.
  dts: !process.env.LIFESIGN_SKIP_TYPES && { compilerOptions: { noCheck: true } },
  clean: true,
};
