import { sep } from "node:path";
import type { SessionRecord } from "@lifesign/store";

/** Where the person or agent that gives the refs is working. With it, a name means their own project's session first. */
export interface Caller {
  /** Their project: as a rule the root of their git work tree, or else their folder. Null if it is not known. */
  project(): string | null;
  /** Whether their project file has a service of this name. Such a name never means another project's session. */
  definesName?(name: string): boolean | Promise<boolean>;
  /** Called when a name has resolved to a session of another project. */
  onOtherProject?(found: { ref: string; id: string; project: string }): void;
}

const isWithin = (folder: string, root: string) => folder === root || folder.startsWith(`${root}${sep}`);

/** The project of a session, or its folder if it has none, unless that is the caller's own or is not known. */
export function otherProjectOf({ project, cwd }: SessionRecord, callersProject: string | null): string | undefined {
  if (callersProject === null) return undefined;
  if (project !== null) return project === callersProject ? undefined : project;
  return cwd === null || isWithin(cwd, callersProject) || isWithin(callersProject, cwd) ? undefined : cwd;
}
