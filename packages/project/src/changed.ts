import { existsSync } from "node:fs";
import { dirname } from "node:path";
import type { Monitor, Session } from "@lifesign/monitor";
import { differenceOf, readKey } from "./digest.js";
import { hasCode } from "./errors.js";
import { findProjectFile, identityOf } from "./locate.js";
import { memberOf } from "./members.js";
import { choosePorts } from "./ports.js";
import { readProject } from "./read/read.js";
import type { Environment } from "./read/variables.js";

/**
 * How a service's project file differs from what its session was started with, as a clause such as "its variables
 * changed". A restart keeps what was started, and only `up` applies the file. Undefined if nothing differs, or the
 * session is not a service's, or a .env is a named pipe, which this must not use up. `env` is as for `readProject`.
 */
export async function changeSinceStart(
  monitor: Pick<Monitor, "home" | "choosePorts">,
  session: Session,
  options: { env?: Environment } = {},
): Promise<string | undefined> {
  const member = memberOf(session);
  if (!member) return undefined;
  // A lifesign.toml may have taken the place of the folder's Procfile.
  const isUsual = identityOf(member.file) !== member.file && existsSync(member.file);
  try {
    const file = isUsual ? findProjectFile(dirname(member.file)) : member.file;
    const { services } = (await choosePorts(monitor, await readProject(file, { ...options, readPipes: false })))
      .project;
    const service = services.find(({ name }) => name === member.service);
    return service ? differenceOf(member, service, readKey(monitor.home)) : "it is no longer in the file";
  } catch (error) {
    if (hasCode(error, "PIPE_NOT_READ")) return undefined;
    if (hasCode(error, "INVALID_CONFIG", "DIGEST_KEY_UNAVAILABLE")) return "the file can no longer be read";
    throw error;
  }
}
