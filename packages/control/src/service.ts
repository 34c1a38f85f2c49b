import { createHash } from "node:crypto";
import { isAbsolute, join } from "node:path";
import { userHome } from "@lifesign/internal/user-home";
import { defaultHome } from "@lifesign/settings";
import { ControlError } from "./errors.js";
import { daemonFiles } from "./files.js";
import { type ProgramOptions, programOf, TITLE } from "./program.js";
import { startupFolder, startupScript } from "./startup-script.js";

/** A file for the user's service manager, and the commands that turn it on and off. */
export interface ServiceUnit {
  manager: "systemd" | "launchd" | "startup-folder";
  path: string;
  text: string;
  enable: string[][];
  disable: string[][];
}

interface Recipe {
  args: string[];
  variables: [string, string][];
  /** Tells apart the units of several state folders. */
  suffix: string;
  home: string;
  log: string;
  user: string;
  env: NodeJS.ProcessEnv;
}

function systemdUnit({ args, variables, suffix, user, env }: Recipe): ServiceUnit {
  const quote = (word: string) => `"${word.replace(/[\\"]/g, "\\$&").replaceAll("\n", "\\n").replaceAll("%", "%%")}"`;
  const words = args.map((word) => quote(word).replaceAll("$", "$$$$"));
  const name = `lifesign${suffix}.service`;
  const config = env.XDG_CONFIG_HOME && isAbsolute(env.XDG_CONFIG_HOME) ? env.XDG_CONFIG_HOME : join(user, ".config");
  const text = `[Unit]
Description=lifesign daemon

[Service]
ExecStart=${quote(`@${process.execPath}`)} ${TITLE} ${words.join(" ")}
${variables.map(([key, value]) => `Environment=${quote(`${key}=${value}`)}`).join("\n")}
WorkingDirectory=/
Restart=on-failure
RestartSec=2
# Jobs that the daemon started share its control group, and must outlive it.
KillMode=process
OOMPolicy=continue

[Install]
WantedBy=default.target
`;
  const systemctl = (...rest: string[]) => ["systemctl", "--user", ...rest];
  return {
    manager: "systemd",
    path: join(config, "systemd", "user", name),
    text,
    enable: [systemctl("daemon-reload"), systemctl("enable", "--now", name)],
    disable: [systemctl("disable", "--now", name)],
  };
}

function launchdAgent({ args, variables, suffix, log, user }: Recipe): ServiceUnit {
  const string = (text: string) => `<string>${text.replace(/[&<>]/g, (char) => `&#${char.charCodeAt(0)};`)}</string>`;
  const label = `lifesign.daemon${suffix}`;
  const text = `<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">
<plist version="1.0">
<dict>
  <key>Label</key>${string(label)}
  <key>Program</key>${string(process.execPath)}
  <key>ProgramArguments</key>
  <array>${[TITLE, ...args].map(string).join("")}</array>
  <key>EnvironmentVariables</key>
  <dict>${variables.map(([key, value]) => `<key>${key}</key>${string(value)}`).join("")}</dict>
  <key>RunAtLoad</key><true/>
  <key>KeepAlive</key><dict><key>SuccessfulExit</key><false/></dict>
  <key>AbandonProcessGroup</key><true/>
  <key>StandardErrorPath</key>${string(log)}
</dict>
</plist>
`;
  const path = join(user, "Library", "LaunchAgents", `${label}.plist`);
  const domain = `gui/${process.getuid?.()}`;
  const enable = [["launchctl", "bootstrap", domain, path]];
  return { manager: "launchd", path, text, enable, disable: [["launchctl", "bootout", `${domain}/${label}`]] };
}

function startupFile({ args, home, suffix, user, env }: Recipe): ServiceUnit {
  const path = join(startupFolder(user, env), `lifesign${suffix}.cmd`);
  return { manager: "startup-folder", path, text: startupScript(args, home), enable: [], disable: [] };
}

const UNITS: Partial<Record<NodeJS.Platform, (recipe: Recipe) => ServiceUnit>> = {
  linux: systemdUnit,
  darwin: launchdAgent,
  win32: startupFile,
};

/** A systemd user unit, a launchd agent or a file for Windows's Startup folder, whose restart leaves jobs alone. It writes nothing. */
export function serviceUnit(options: ProgramOptions & { platform?: NodeJS.Platform }): ServiceUnit {
  const { platform = process.platform, env = process.env } = options;
  const unitFrom = UNITS[platform];
  if (!unitFrom) {
    throw new ControlError(
      "NOT_APPLICABLE",
      `There is no service unit for ${platform}. Have the system run \`lifesign daemon start\` at login.`,
    );
  }
  const { home, log } = daemonFiles(options);
  const usual = home === defaultHome({ ...env, LIFESIGN_HOME: undefined });
  const suffix = usual ? "" : `-${createHash("sha256").update(home).digest("hex").slice(0, 8)}`;
  const variables = Object.entries({ LIFESIGN_HOME: home, ...(env.PATH && { PATH: env.PATH }) });
  const recipe = { args: programOf(options).args, variables, suffix, home, log, user: userHome(env), env };
  return unitFrom(recipe);
}
