import { readText } from "@lifesign/monitor/settings";
import { hasCode } from "../errors.js";
import { instancesOf } from "./instances.js";
import { isToml } from "./read.js";
import { parseProjectFile } from "./toml.js";

/** The names of a file's services and of their instances. It opens no .env file, since one may be a named pipe. */
export async function readServiceNames(file: string): Promise<string[]> {
  if (!isToml(file))
    return readText(file)
      .split("\n")
      .flatMap((line) => /^\s*([^\s:#]+)\s*:/.exec(line)?.[1] ?? []);
  const { data, refuse } = await parseProjectFile(file);
  return [...new Set([...Object.keys(data.services), ...instancesOf(data.services, refuse).map(({ name }) => name)])];
}

/** Empty if the file is broken or gone. */
export async function serviceNamesIfReadable(file: string): Promise<string[]> {
  try {
    return await readServiceNames(file);
  } catch (error) {
    if (hasCode(error, "INVALID_CONFIG")) return [];
    throw error;
  }
}
