import { execFile } from "node:child_process";
import { promisify } from "node:util";

const QUIET = {
  POWERSHELL_TELEMETRY_OPTOUT: "1",
  POWERSHELL_UPDATECHECK: "Off",
  DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: "1",
};

/** Runs a line in PowerShell for Linux, with no network, and gives its output. It needs "pwsh" and "namespaces". */
export async function runPowerShell(line: string, env: Record<string, string>, input = ""): Promise<string> {
  const args = ["--net", "pwsh", "-NoProfile", "-Command", line];
  const running = promisify(execFile)("unshare", args, { env: { ...env, ...QUIET }, cwd: env.HOME });
  running.child.stdin?.end(input);
  return (await running).stdout;
}
