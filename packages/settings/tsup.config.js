import { library } from "@lifesign/presets/tsup";

export default { ...library, entry: ["src/index.ts", "src/schemas.ts"] };
