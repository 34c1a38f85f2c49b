import { statSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { isSystemError } from "@lifesign/internal/system-error";
import { SettingsError } from "../errors.js";
import { configPath, loadConfig } from "./load.js";
import type { Config } from "./schema.js";

/** An editor may empty or move the file for a moment as it saves, which would read as "no settings". */
const SETTLE_MS = 200;

function stampOf(path: string): string {
  try {
    const { ino, size, ctimeNs } = statSync(path, { bigint: true });
    return `${ino} ${size} ${ctimeNs}`;
  } catch (error) {
    if (isSystemError(error)) return String(error.code);
    throw error;
  }
}

/** Gives a function that answers once for each version of config.toml: with its settings, or with its fault. */
export function configChanges(home: string): () => Promise<Config | Error | undefined> {
  const path = configPath(home);
  let known: string | undefined;
  return async () => {
    let stamp = stampOf(path);
    if (stamp === known) return undefined;
    for (let tries = 1; ; tries++) {
      if (known !== undefined) await sleep(SETTLE_MS);
      const result = await loadConfig(home).catch((error) =>
        error instanceof SettingsError ? error : Promise.reject(error),
      );
      known = stamp;
      stamp = stampOf(path);
      if (stamp === known || tries === 10) return result;
    }
  };
}
