import { bundledLicenses } from "@lifesign/presets/licenses";
import { library } from "@lifesign/presets/tsup";

export default [
  { ...library, clean: ["!keeper/**"] },
  // One file with no imports to resolve, so that an upgrade cannot pull anything from under a running keeper.
  {
    entry: { portable: "src/keeper/main.ts" },
    outDir: "dist/keeper",
    format: "cjs",
    target: "node20",
    noExternal: [/./],
    // Gives `import.meta.url`, from which the probe finds its own package.
    shims: true,
    esbuildPlugins: [bundledLicenses("dist/keeper/licenses.txt")],
  },
];
