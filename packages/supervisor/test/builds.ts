import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { buildProgram } from "@lifesign/testkit";

export const PACKAGE = fileURLToPath(new URL("..", import.meta.url));
/** `npm run test:targets` names a folder with the keeper of a release. */
export const BUILT_KEEPERS = process.env.TESTED_KEEPERS ?? join(PACKAGE, "dist", "keeper");

export const fixture = (name: string) => join(PACKAGE, "test", "fixtures", name);

/** The native keeper built with other flags. */
export const buildNative = (...flags: string[]) => buildProgram("supervisor", "lifesign-keeper", ...flags);
