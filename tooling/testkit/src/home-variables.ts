import { join } from "node:path";

/** The variables that make `folder` the user's home on this system. */
export function homeVariables(folder: string): Record<string, string> {
  if (process.platform !== "win32") return { HOME: folder };
  const data = join(folder, "AppData");
  return { USERPROFILE: folder, LOCALAPPDATA: join(data, "Local"), APPDATA: join(data, "Roaming") };
}
