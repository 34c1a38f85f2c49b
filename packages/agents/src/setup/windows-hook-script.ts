// Windows has no /bin/sh, so there the script that hooks run is one for Node.
import { homedir } from "node:os";
import { join } from "node:path";

/** Not under LOCALAPPDATA, where that name is the state folder's. */
export const windowsScriptPath = () =>
  join(process.env.APPDATA || join(homedir(), "AppData", "Roaming"), "lifesign", "hook.cjs");

/** It loads the command into its own process. If lifesign is gone it reads the payload, or the agent's pipe would break. */
export const windowsScript = (header: string, programs: string[]) => `// ${header}
const program = ${JSON.stringify(programs)}.find(require("node:fs").existsSync);
if (program) require((process.argv[1] = program));
else process.stdin.resume();
`;
