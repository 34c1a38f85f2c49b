import { createHash } from "node:crypto";
import { basename, dirname, sep } from "node:path";
import type { Monitor, Session } from "@lifesign/monitor";
import { hasCode } from "./errors.js";
import { identityOf } from "./locate.js";

const hashOf = (text: string) => createHash("sha256").update(text).digest("hex");

/** A service takes the first that is free. The last is for two folders of one name. */
export function namesFor(file: string, service: string): string[] {
  const long = `${service}@${basename(dirname(file)).slice(0, 128)}`;
  return [service, long, `${long}-${hashOf(file).slice(0, 6)}`];
}

export const keyFor = (file: string, service: string) => `service:${hashOf(identityOf(file))}:${service}`;

async function sessionNamed(monitor: Monitor, name: string): Promise<Session | undefined> {
  try {
    return await monitor.get(name);
  } catch (error) {
    if (hasCode(error, "SESSION_NOT_FOUND")) return undefined;
    throw error;
  }
}

/**
 * The name of a service's session, if it is not the service's own, and that does not lead to a session of this project
 * either. Whoever gives the plain name in the project's folder would then act on a stranger's job.
 */
export async function findRenamed(monitor: Monitor, file: string, service: string): Promise<string | undefined> {
  const key = keyFor(file, service);
  for (const name of namesFor(file, service).slice(1)) {
    if ((await sessionNamed(monitor, name))?.key !== key) continue;
    const holder = await sessionNamed(monitor, service);
    const startedHere = holder && !holder.tags?.service && `${holder.cwd}${sep}`.startsWith(`${dirname(file)}${sep}`);
    return holder?.key === key || startedHere ? undefined : name;
  }
  return undefined;
}
