export { library as default } from "@lifesign/presets/tsup";
