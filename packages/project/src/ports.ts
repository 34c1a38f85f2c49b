import type { Monitor, Session } from "@lifesign/monitor";
import { liveMembersOf } from "./members.js";
import { keyFor } from "./names.js";
import type { Project, Service } from "./project.js";

/** The port of each service that asks for "auto", and the project with those filled in. */
export async function choosePorts(
  monitor: Pick<Monitor, "choosePorts">,
  project: Project,
): Promise<{ ports?: Record<string, number>; project: Project }> {
  if (!project.withPorts) return { project };
  const names = project.services.filter(({ options }) => options.port === "auto").map(({ name }) => name);
  const chosen = await monitor.choosePorts(names.map((name) => keyFor(project.file, name)));
  const ports = Object.fromEntries(names.map((name, index) => [name, chosen[index] as number]));
  return { ports, project: project.withPorts(ports) };
}

/**
 * For a service that failed, and whose port only its variables name, as in a Procfile: a sentence on what holds that
 * port. The project's own services do not count, since they may share the variable.
 */
export async function describeTakenPort(
  monitor: Monitor,
  file: string,
  service: Service,
  session: Session | null,
): Promise<string | undefined> {
  const port = Number(service.variables.PORT);
  if (session?.port !== null || !Number.isInteger(port) || port < 1 || port > 65_535) return undefined;
  const holder = await monitor.portHolder(port);
  const own = holder && (await liveMembersOf(monitor, file)).some(({ session }) => session.id === holder.sessionId);
  return own ? undefined : holder?.message;
}
