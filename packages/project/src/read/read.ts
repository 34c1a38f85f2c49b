import { invalidAt } from "../errors.js";
import { settledPath } from "../locate.js";
import type { Project } from "../project.js";
import { readProcfile } from "./procfile.js";
import type { ReadOptions } from "./sources.js";
import { readToml } from "./toml.js";

export const isToml = (file: string) => /\.toml$/i.test(file);

/** Reads a project file and its .env files: TOML if its name ends in .toml, or else a Procfile. */
export async function readProject(path: string, readOptions: ReadOptions = {}): Promise<Project> {
  const file = settledPath(path);
  const project = await (isToml(file) ? readToml : readProcfile)(file, readOptions);
  const { services } = project;
  // Going on would stop every service, for what is more likely a file cut short.
  if (services.length === 0)
    throw invalidAt(file, undefined, "it has no services. To stop them all, use `lifesign down`");
  for (const { name, variables, options } of services) {
    // Decoding puts U+FFFD in place of each byte that is not UTF-8. In a comment that does no harm.
    if (JSON.stringify([variables, options.command, options.ready]).includes("\ufffd"))
      throw invalidAt(
        file,
        undefined,
        `the service ${name} has text that is not UTF-8, so it cannot be passed exactly. Save this file and its .env files as UTF-8`,
      );
  }
  return project;
}
