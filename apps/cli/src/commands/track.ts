import { Option } from "commander";
import { command, jsonOption, keyOption, nameOption, ownerOption, projectOption } from "../command.js";
import { UsageError } from "../exit.js";
import { projectNamed, withMonitor } from "../open.js";
import { printJson, printLines, tell } from "../output.js";
import { filled, wholeNumber } from "../parse.js";

const SOURCES = {
  pidfile: ["<file>", "the process that a PID file names"],
  tmux: ["<session>", "a tmux session"],
  screen: ["<session>", "a screen session, as NAME or PID.NAME"],
  zellij: ["<session>", "a Zellij session"],
  docker: ["<container>", "a container, by name or id"],
  start: ["<execution>", "an execution of start-command ($), by UUID or session name"],
} as const;
type SourceName = keyof typeof SOURCES;
const NAMES = Object.keys(SOURCES) as SourceName[];

type Flags = Partial<Record<SourceName | "server" | "log" | "key" | "name" | "project" | "owner", string>> & {
  pid?: number;
  json?: boolean;
};

export function track() {
  const track = command("track", "watch something that lifesign did not start, and print its id", [
    "track --pid 4242 --name backup",
    "track --tmux build --log build.log",
    "track --docker solver --key https://example.com/pull/7",
  ])
    .optionsGroup("What to watch (one of these):")
    .addOption(new Option("--pid <pid>", "a process").argParser(wholeNumber).conflicts([...NAMES, "server"]));
  for (const name of NAMES) {
    const [value, description] = SOURCES[name];
    const others = NAMES.filter((other) => other !== name);
    track.addOption(new Option(`--${name} ${value}`, description).argParser(filled).conflicts(others));
  }
  const server =
    "where to ask, if not the usual place: a tmux socket or its name, a Docker host or context, or a folder";
  return track
    .optionsGroup("Options:")
    .addOption(new Option("--server <server>", server).argParser(filled).conflicts("pidfile"))
    .option("--log <file>", "the file that it writes its output to, which may end in an exit footer", filled)
    .addOption(keyOption())
    .addOption(nameOption())
    .addOption(projectOption("its project (default: the git root of its folder)"))
    .addOption(ownerOption("who it belongs to"))
    .addOption(jsonOption())
    .action(async (flags: Flags) => {
      const { pid, server, log, key, name, owner } = flags;
      const source = NAMES.find((name) => flags[name] !== undefined);
      const what = source ? { source, target: flags[source] ?? "", server } : pid === undefined ? undefined : { pid };
      if (!what) throw new UsageError(`Say what to watch, with one of --pid, --${NAMES.join(", --")}.`);
      const project = projectNamed(flags.project);
      const session = await withMonitor((monitor) => monitor.track({ ...what, log, key, name, owner, project }));
      await (flags.json ? printJson(session) : printLines([session.id]));
      // A mistyped name looks just like work that has yet to start.
      if (!flags.json && session.state !== "running") tell(session.reason);
    });
}
