import { dirname } from "node:path";
import { spellLikeShell } from "@lifesign/internal/shell-folder";
import { mergeVariables } from "@lifesign/internal/variables";
import { type Monitor, projectOf, type Session } from "@lifesign/monitor";
import { hasCode, ProjectError } from "./errors.js";
import { liveMembersOf, tagsFor } from "./members.js";
import { keyFor, namesFor } from "./names.js";
import { isStep, type Project, type Service } from "./project.js";
import type { Environment } from "./read/variables.js";

export interface Launch {
  monitor: Monitor;
  project: Project;
  key: Buffer;
  env: Environment;
}

/** Starts a service under the first of its names that is free. Its key lets only one of two callers do so. */
export async function launch({ monitor, project, key, env }: Launch, service: Service): Promise<Session> {
  const folder = dirname(project.file);
  const tags = tagsFor(key, project, service);
  // The file's identity is its real path. The service's folder keeps the shell's links, so that a restart follows them.
  const cwd = service.options.cwd && spellLikeShell(service.options.cwd);
  const options = {
    // Watchers such as `esbuild --watch` exit when their input ends, while a step that reads it would never end.
    stdin: !service.options.tty && !service.options.input && !isStep(project, service.name),
    ...service.options,
    cwd,
    env: mergeVariables(env, { PWD: cwd }, service.variables),
    project: projectOf(folder) ?? folder,
    key: keyFor(project.file, service.name),
    tags,
  };
  let refusal: unknown;
  for (const name of namesFor(project.file, service.name)) {
    try {
      return await monitor.run({ ...options, name });
    } catch (error) {
      if (!hasCode(error, "NAME_HELD", "KEY_HELD")) throw error;
      refusal = error;
    }
    const rival = (await liveMembersOf(monitor, project.file)).find(
      (member) => member.service === service.name,
    )?.session;
    if (rival && rival.tags?.digest === tags.digest) return rival;
    if (rival)
      throw new ProjectError(
        "CHANGED_MEANWHILE",
        `It was started meanwhile with another definition, as ${rival.id}. Try again.`,
      );
  }
  throw refusal;
}
