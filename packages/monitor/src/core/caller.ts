import { isAbsolute, sep } from "node:path";
import { realPath } from "@lifesign/internal/real-path";
import { unlessSystemError } from "@lifesign/internal/system-error";
import type { SessionRecord } from "@lifesign/store";

/** Where the person or agent that gives the refs is working. With it, a name means their own project's session first. */
export interface Caller {
  /** Their project: as a rule the root of their git work tree, or else their folder. Null if it is not known. */
  project(): string | null;
  /** Whether their project file has a service of this name. Such a name never means another project's session. */
  definesName?(name: string): boolean | Promise<boolean>;
  /** Whether a project file is one of their own, such as a Procfile.dev beside their Procfile. */
  ownsFile?(file: string): boolean;
  /** Called when a name has resolved to a session of another project. */
  onOtherProject?(found: { ref: string; id: string; project: string }): void;
}

const isWithin = (folder: string, root: string) => folder === root || folder.startsWith(`${root}${sep}`);

/** The project of a session, or its folder if it has none, unless that is the caller's own or is not known. */
export function otherProjectOf({ project, cwd }: SessionRecord, callersProject: string | null): string | undefined {
  if (callersProject === null) return undefined;
  if (project === callersProject) return undefined;
  // A project that is only a label, such as `auth`, says nothing of where the session is.
  if ((project !== null && isAbsolute(project)) || cwd === null) return project ?? undefined;
  // A job's folder keeps the links by which its caller named it.
  const real = unlessSystemError(() => realPath(cwd)) ?? cwd;
  return [cwd, real].some((path) => isWithin(path, callersProject)) ? undefined : (project ?? cwd);
}
