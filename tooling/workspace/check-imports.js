import { findWrongImports } from "./imports.js";
import { root } from "./prepare.js";

const faults = findWrongImports(root);
console.log(faults.length > 0 ? faults.join("\n") : "All imports point the right way.");
process.exitCode = faults.length > 0 ? 1 : 0;
