import { dirname } from "node:path";
import { readText } from "@lifesign/monitor/settings";
import { invalidAt } from "../errors.js";
import type { Project, Service } from "../project.js";
import { Budget } from "./budget.js";
import { flawIn } from "./expand.js";
import { requireFew, SERVICE_NAME } from "./schema.js";
import { openSources, type ReadOptions } from "./sources.js";
import { defaultEnvFiles, Variables } from "./variables.js";

/** As other Procfile runners do, this gives each line a PORT of its own, 100 above the last. */
export async function readProcfile(file: string, options: ReadOptions): Promise<Project> {
  const cwd = dirname(file);
  const envFiles = defaultEnvFiles(cwd);
  const shared = new Variables(await openSources(envFiles, options), new Budget(file));
  for (const path of envFiles) shared.addFile(path);
  const firstPort = shared.lookup("PORT") || "5000";
  if (!/^\d{1,5}$/.test(firstPort))
    throw invalidAt(file, undefined, "its ports count from PORT, which is not a port number");

  const lines = [
    ...readText(file)
      .split("\n")
      .map((line) => line.trim())
      .entries(),
  ].filter(([, line]) => line !== "" && !line.startsWith("#"));
  shared.requireRoomFor(lines.length);
  const services = new Map<string, Service>();
  for (const [index, line] of lines) {
    const refuse = (problem: string) => invalidAt(file, index + 1, problem);
    const [, name = "", command = ""] = /^([^\s:]+)\s*:\s*(.*)$/s.exec(line) ?? [];
    const flaw = flawIn(line);
    if (flaw) throw refuse(`it ${flaw}`);
    if (!SERVICE_NAME.test(name)) throw refuse("it is not NAME: COMMAND. Begin a comment with #");
    if (command === "" || command.startsWith("#")) throw refuse(`${name} has no command`);
    if (/(?<!\\)\\$/.test(command)) throw refuse(`${name} ends in a backslash. A command must be on one line`);
    if (/^[\w./-]+\u00a0/.test(command))
      throw refuse(`${name} has a no-break space after its program. Use a plain one`);
    if (services.has(name)) throw refuse(`${name} is defined twice`);
    services.set(name, {
      name,
      dependsOn: [],
      after: [],
      variables: { ...shared.toRecord(), PORT: String(Number(firstPort) + 100 * services.size) },
      options: { command: [command], shell: true, cwd },
    });
    requireFew(file, services.size);
  }
  return { file, services: withReleaseFirst([...services.values()]), variables: shared.toRecord() };
}

/** As on Heroku, the line `release` runs to its end before the others start. */
function withReleaseFirst(services: Service[]): Service[] {
  const release = services.find(({ name }) => name === "release");
  if (!release) return services;
  const others = services.filter((service) => service !== release);
  return [release, ...others.map((service) => ({ ...service, after: [release.name] }))];
}
