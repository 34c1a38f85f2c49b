import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import {
  compareDaemon,
  daemonStatus,
  type RunningDaemon,
  removeServiceUnit,
  restartDaemon,
  serviceUnit,
  startInForeground,
  stopDaemon,
} from "@lifesign/control";
import { commandLine } from "@lifesign/format";
import { InvalidArgumentError, Option } from "commander";
import { command, jsonOption } from "../command.js";
import { requireDaemon, startOptions, versionAdvice } from "../daemon.js";
import { EXIT } from "../exit.js";
import { withMonitor } from "../open.js";
import { printJson, printLines, tell } from "../output.js";
import { wholeNumber } from "../parse.js";
import { summary } from "../present/status.js";
import { write } from "../stdio.js";

interface Flags {
  port?: number;
  foreground?: boolean;
  print?: boolean;
  json?: boolean;
}

const MAX_NAMED = 10;

const portOption = () =>
  new Option("--port <port>", "the port to serve on (default: the last one, or else any)").argParser((text) => {
    const port = wholeNumber(text);
    if (port < 1 || port > 65_535) throw new InvalidArgumentError("It must be from 1 to 65535.");
    return port;
  });

async function announce(daemon: RunningDaemon, { port, json }: Flags): Promise<void> {
  if (port !== undefined && !daemon.url.endsWith(`:${port}`)) {
    tell(`The daemon already serves on another port. \`lifesign daemon restart --port ${port}\` moves it.`);
    process.exitCode = EXIT.failed;
  }
  if (json) return printJson(daemon);
  tell(
    `The daemon ${daemon.started ? "now" : "already"} serves at ${daemon.url}, as PID ${daemon.pid}.`,
    ...daemon.problems,
  );
  const missed = new Set(daemon.started ? daemon.endedWhileDown : []);
  if (missed.size === 0) return;
  const { sessions } = await withMonitor((monitor) => monitor.list({ all: true, states: ["ended"] }));
  const named = sessions.filter(({ id }) => missed.has(id)).slice(0, MAX_NAMED);
  tell(...named.map((session) => `While it was down, ${summary(session)}`));
  if (missed.size > named.length) tell(`${missed.size - named.length} more ended while it was down.`);
}

async function inForeground(port: number | undefined): Promise<void> {
  const options = startOptions(port);
  const child = startInForeground(options);
  for (const name of ["SIGINT", "SIGTERM", "SIGHUP"] as const) process.on(name, () => child.kill(name));
  await once(child, "exit");
  process.exitCode = child.exitCode === 0 ? EXIT.done : EXIT.failed;
}

const start = () =>
  command("start", "start the daemon unless it runs, and return once it serves", [
    "daemon start",
    "daemon start --foreground",
  ])
    .addOption(portOption())
    .addOption(
      new Option("--foreground", "run it here, with its log on standard error, until Ctrl-C").conflicts("json"),
    )
    .addOption(jsonOption())
    .action(async (flags: Flags) =>
      flags.foreground ? inForeground(flags.port) : announce(await requireDaemon(flags.port), flags),
    );

const stop = () =>
  command("stop", "stop the daemon; jobs go on", ["daemon stop"])
    .addOption(jsonOption())
    .action(async ({ json }: Flags) => {
      const pid = await stopDaemon();
      if (json) await printJson({ state: "stopped", pid });
      else tell(pid === null ? "The daemon was not running." : `The daemon (PID ${pid}) has stopped. Jobs go on.`);
    });

const restart = () =>
  command("restart", "stop the daemon and start it again; jobs go on", ["daemon restart"])
    .addOption(portOption())
    .addOption(jsonOption())
    .action(async (flags: Flags) => {
      const options = startOptions(flags.port);
      await announce(await restartDaemon(options), flags);
    });

const status = () =>
  command("status", "say whether the daemon is running or stopped; exit 3 if that cannot be told", [
    "daemon status --json",
  ])
    .addOption(jsonOption())
    .action(async ({ json }: Flags) => {
      const options = startOptions();
      const daemon = await daemonStatus();
      if (daemon.state === "unknown") process.exitCode = EXIT.cannotTell;
      if (json) await printJson(daemon);
      else if (daemon.state !== "running") await printLines([`${daemon.state}: ${daemon.reason}`]);
      else await printLines([`running: PID ${daemon.pid}, version ${daemon.version}, at ${daemon.url}`]);
      if (daemon.state !== "running") return;
      const order = compareDaemon(daemon.version, options);
      if (order !== "same") tell(versionAdvice(order, daemon.version));
      if (!json) tell(...daemon.problems);
    });

const install = () =>
  command("install", "write a systemd unit, a launchd agent or a Startup file that starts the daemon at login", [
    "daemon install",
    "daemon install --print",
  ])
    .addOption(portOption())
    .addOption(new Option("--print", "print the file, and write nothing").conflicts("json"))
    .addOption(jsonOption())
    .action(async ({ port, print, json }: Flags) => {
      const options = startOptions(port);
      const unit = serviceUnit(options);
      if (print) return write(unit.text);
      mkdirSync(dirname(unit.path), { recursive: true });
      writeFileSync(unit.path, unit.text, { mode: 0o644 });
      if (json) return printJson(unit);
      if (unit.enable.length === 0) return tell(`Wrote ${unit.path}. The daemon starts at each login from now on.`);
      tell(`Wrote ${unit.path}. To turn it on, run:`);
      await printLines(["lifesign daemon stop", ...unit.enable.map(commandLine)]);
    });

const uninstall = () =>
  command("uninstall", "delete what `install` wrote, so that the daemon no longer starts at login", [
    "daemon uninstall",
  ])
    .addOption(jsonOption())
    .action(async ({ json }: Flags) => {
      const unit = removeServiceUnit(startOptions());
      if (json) return printJson(unit);
      if (!unit.removed) return tell(`Nothing was installed: there is no ${unit.path}.`);
      if (unit.stop.length === 0) return tell(`Deleted ${unit.path}. The daemon and its jobs go on.`);
      tell(`Deleted ${unit.path}. Jobs go on. To end a daemon that the service manager runs now, run:`);
      await printLines(unit.stop.map(commandLine));
    });

export const daemon = () => {
  const group = command("daemon", "start, stop or check the daemon, which watches, notifies and serves the API", [
    "daemon start",
    "daemon status",
    "daemon install",
  ]);
  for (const define of [start, stop, restart, status, install, uninstall]) group.addCommand(define());
  return group;
};
