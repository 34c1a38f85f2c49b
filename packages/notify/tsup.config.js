import { library } from "@lifesign/presets/tsup";

// The settings have an entry of their own, so that they can be checked without loading the channels or SQLite.
export default { ...library, entry: ["src/index.ts", "src/settings.ts"] };
