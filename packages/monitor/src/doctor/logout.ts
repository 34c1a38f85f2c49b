import { existsSync, readdirSync, readFileSync } from "node:fs";
import { userInfo } from "node:os";
import { join } from "node:path";
import { readProcFile } from "@lifesign/internal/linux-proc";
import { unlessSystemError } from "@lifesign/internal/system-error";

function killsUserProcesses(): boolean {
  const dropIns = "/etc/systemd/logind.conf.d";
  const names = (unlessSystemError(() => readdirSync(dropIns)) ?? []).filter((name) => name.endsWith(".conf"));
  const files = ["/etc/systemd/logind.conf", ...names.sort().map((name) => join(dropIns, name))];
  const settings = files.map((file) => unlessSystemError(() => readFileSync(file, "utf8")) ?? "").join("\n");
  const value = [...settings.matchAll(/^\s*KillUserProcesses\s*=\s*(\S+)/gm)].at(-1)?.[1];
  return /^(yes|true|on|1)$/i.test(value ?? "");
}

/** Jobs survive a hangup, but not systemd clearing away the cgroup that they were started in. */
export function logoutWarning(): string | undefined {
  const cgroup = readProcFile("self/cgroup");
  if (/\/session-[^/]+\.scope/.test(cgroup) && killsUserProcesses()) {
    return "Jobs started from this login will be killed at logout (KillUserProcesses=yes). Turn on lingering, and start them under `systemd-run --user --scope`.";
  }
  if (!/\/user@\d+\.service\//.test(cgroup)) return undefined;
  const user = unlessSystemError(() => userInfo().username) ?? "";
  if (!user || existsSync(join("/var/lib/systemd/linger", user))) return undefined;
  return "Jobs started here will end at your last logout, because lingering is off. `loginctl enable-linger` turns it on.";
}
