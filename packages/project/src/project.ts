import type { RunOptions } from "@lifesign/monitor";

/** One service, with its paths resolved and its files read. */
export interface Service {
  name: string;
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
}

export const needsOf = ({ dependsOn, after }: Service) => [...dependsOn, ...after];

export const isStep = ({ services }: Pick<Project, "services">, name: string) =>
  services.some(({ after }) => after.includes(name));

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
