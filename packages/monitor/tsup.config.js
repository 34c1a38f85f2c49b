import { library } from "@lifesign/presets/tsup";

// The units have an entry of their own, so that a command line can be parsed without loading the rest.
export default { ...library, entry: ["src/index.ts", "src/units.ts", "src/settings.ts"] };
