import type { RunOptions } from "@lifesign/monitor";

/** One service, with its paths resolved and its files read. */
export interface Service {
  name: string;
  /** For one of several instances, such as `api.2`: the name in the file. */
  instanceOf?: string;
  /** Services that must be ready first. */
  dependsOn: string[];
  /** Services that must have run to a successful end first. Being named here makes a service a step. */
  after: string[];
  /** What the project adds to the caller's environment. It may hold secrets. */
  variables: Record<string, string>;
  options: Omit<RunOptions, "env"> & { cwd: string };
}

export interface Project {
  /** The absolute path of its lifesign.toml or Procfile. */
  file: string;
  /** Each comes after those that it needs. */
  services: Service[];
  /** The variables that all its services share. They may hold secrets. */
  variables?: Record<string, string>;
  /**
   * Set if a service's port is "auto". References to such a port read 0 here. This gives the project with the ports
   * that were chosen, by service, and reads no file again.
   */
  withPorts?: (ports: Readonly<Record<string, number>>) => Project;
}

export const needsOf = ({ dependsOn, after }: Service) => [...dependsOn, ...after];

export const isStep = ({ services }: Pick<Project, "services">, name: string) =>
  services.some(({ after }) => after.includes(name));

/** The names, with that of a service that has instances replaced by theirs. */
export function withInstances(
  names: readonly string[],
  all: readonly Pick<Service, "name" | "instanceOf">[],
): string[] {
  return names.flatMap((name) => {
    const instances = all.filter(({ instanceOf }) => instanceOf === name);
    return instances.length > 0 ? instances.map((instance) => instance.name) : name;
  });
}

/** The names, and all that can be reached from them. */
export function reach(names: Iterable<string>, next: (name: string) => readonly string[]): Set<string> {
  const reached = new Set(names);
  for (const name of reached) for (const other of next(name)) reached.add(other);
  return reached;
}

/** With what its steps need: a step has ended by the time the order of stops matters. */
export function allNeedsOf({ services }: Project, service: Service): string[] {
  const steps = new Set(services.flatMap(({ after }) => after));
  const through = (name: string) => services.filter((other) => other.name === name && steps.has(name)).flatMap(needsOf);
  return [...reach(needsOf(service), through)];
}
