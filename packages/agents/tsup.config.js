import { bundledLicenses } from "@lifesign/presets/licenses";
import { library } from "@lifesign/presets/tsup";

export default {
  ...library,
  entry: ["src/index.ts", "src/usage.ts"],
  // jsonc-parser's UMD build breaks in an app's bundle, and its ES build does not load in Node. So the latter is inlined.
  noExternal: ["jsonc-parser"],
  esbuildOptions(options) {
    options.mainFields = ["module", "main"];
  },
  esbuildPlugins: [bundledLicenses()],
};
