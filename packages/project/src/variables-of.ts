import type { Monitor } from "@lifesign/monitor";
import { choosePorts } from "./ports.js";
import { type Project, withInstances } from "./project.js";
import { requireKnown } from "./suggest.js";

/**
 * The variables that a project's services share, or all those of one service, with the ports that they have or would
 * get. A service with instances stands for its first.
 */
export async function variablesOf(
  monitor: Pick<Monitor, "choosePorts">,
  project: Project,
  service?: string,
): Promise<Record<string, string>> {
  const { file, services, variables = {} } = (await choosePorts(monitor, project)).project;
  if (service === undefined) return variables;
  const [name = service] = withInstances([service], services);
  requireKnown(
    file,
    [name],
    services.map(({ name }) => name),
  );
  return services.find((each) => each.name === name)?.variables ?? {};
}
