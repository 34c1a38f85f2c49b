import { dirname } from "node:path";
import { realPath } from "@lifesign/internal/real-path";
import { unlessSystemError } from "@lifesign/internal/system-error";
import { type Caller, projectOf } from "@lifesign/monitor";
import { definesService, projectFolder } from "@lifesign/project";
import { tell } from "./output.js";

/** The person in this shell, so that a name means a session of the current folder's project first. */
export function currentCaller(): Caller {
  const told = new Set<string>();
  return {
    // The current folder may have been deleted.
    project: () => unlessSystemError(() => projectOf(".") ?? realPath(".")) ?? null,
    definesName: (name) => definesService(name),
    ownsFile: (file) => dirname(file) === projectFolder(),
    onOtherProject({ ref, id, project }) {
      if (!told.has(id)) tell(`"${ref}" is ${id}, of another project: ${project}.`);
      told.add(id);
    },
  };
}
