import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { buildProgram } from "@lifesign/testkit";

export const PACKAGE = fileURLToPath(new URL("..", import.meta.url));
export const BUILT_KEEPERS = join(PACKAGE, "dist", "keeper");

export const fixture = (name: string) => join(PACKAGE, "test", "fixtures", name);

/** The native keeper built with other flags. */
export const buildNative = (...flags: string[]) => buildProgram("supervisor", "lifesign-keeper", ...flags);
