import { library } from "@lifesign/presets/tsup";

export default { ...library, clean: ["!native/**"] };
