/** @type {import("tsup").Options} A library with one entry point, for both `import` and `require`. */
export const library = {
  entry: ["src/index.ts"],
  format: ["esm", "cjs"],
  target: "node20",
  dts: !process.env.LIFESIGN_SKIP_TYPES,
  shims: true,
  clean: true,
};
