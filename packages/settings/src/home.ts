import { isAbsolute, join, resolve } from "node:path";
import { expandTilde, userHome } from "@lifesign/internal/user-home";

/** LIFESIGN_HOME, or else the platform's state directory. */
export function defaultHome(env: NodeJS.ProcessEnv = process.env): string {
  // No shell expands a tilde in an agent's settings or a service unit.
  if (env.LIFESIGN_HOME) return resolve(expandTilde(env.LIFESIGN_HOME, env));
  if (env.XDG_STATE_HOME && isAbsolute(env.XDG_STATE_HOME)) return join(env.XDG_STATE_HOME, "lifesign");
  const user = userHome(env);
  if (process.platform === "darwin") return join(user, "Library", "Application Support", "lifesign");
  if (process.platform === "win32") return join(env.LOCALAPPDATA || join(user, "AppData", "Local"), "lifesign");
  return join(user, ".local", "state", "lifesign");
}
