import { copyFile } from "node:fs/promises";
import { library } from "@lifesign/presets/tsup";

export default {
  ...library,
  // jsonc-parser's UMD build breaks in an app's bundle, and its ES build does not load in Node. So the latter is inlined.
  noExternal: ["jsonc-parser"],
  esbuildOptions(options) {
    options.mainFields = ["module", "main"];
  },
  onSuccess: () => copyFile("node_modules/jsonc-parser/LICENSE.md", "dist/jsonc-parser.LICENSE.md"),
};
