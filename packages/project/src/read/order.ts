import { isStep, type Service } from "../project.js";
import { suggest } from "../suggest.js";

export type Refuse = (path: readonly PropertyKey[], problem: string) => Error;

/** Puts each service after those that it needs, and refuses needs that can never be met. */
export function inOrder(services: Service[], refuse: Refuse): Service[] {
  const byName = new Map(services.map((service) => [service.name, service]));
  const ordered = new Set<Service>();

  function visit(service: Service, trail: string[]): void {
    if (ordered.has(service)) return;
    const entryName = service.instanceOf ?? service.name;
    const at = (key: string, problem: string) => refuse(["services", entryName, key], problem);
    const { ready, restart, port } = service.options;
    if (isStep({ services }, service.name) && (ready || restart || port)) {
      const key = restart ? "restart" : ready ? "a readiness check" : "a port";
      throw refuse(
        ["services", entryName],
        `is a step, since a service comes after it, so it cannot have ${key}. For what keeps running, use dependsOn`,
      );
    }
    for (const key of ["dependsOn", "after"] as const) {
      for (const name of service[key]) {
        const needed = byName.get(name);
        if (!needed) throw at(key, `names "${name}", which is not a service. ${suggest(name, [...byName.keys()])}`);
        if (trail.includes(name))
          throw at(key, `makes a cycle: ${[...trail.slice(trail.indexOf(name)), name].join(" -> ")}`);
        visit(needed, [...trail, name]);
      }
    }
    ordered.add(service);
  }

  for (const service of services) visit(service, [service.name]);
  return [...ordered];
}
