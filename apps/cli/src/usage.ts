import type { CommanderError } from "commander";

/** What other process managers call a command. Spelling alone would suggest `restart` for `start`. */
const MEANT = new Map(
  Object.entries({
    start: "run",
    add: "run",
    kill: "stop",
    cancel: "stop",
    list: "ls",
    ps: "ls",
    watch: "ls --watch",
    tail: "logs",
    follow: "logs --follow",
    info: "show",
    inspect: "show",
    describe: "show",
    delete: "rm",
    remove: "rm",
    clean: "prune",
    unpause: "continue",
    dashboard: "web",
    ui: "web",
    version: "--version",
  }),
);

const FOR_ONE = "For one session, use `lifesign show REF`.";

/** For commands that take no argument, where people give one. */
const WITHOUT_ARGUMENTS = new Map([
  ["lifesign ls", FOR_ONE],
  ["lifesign status", FOR_ONE],
  ["lifesign prune", "For one session, use `lifesign rm REF`."],
  ["lifesign track", "Say what it is with a flag, as in `--pid 4242` or `--tmux build`."],
]);

/** Commander also ends with an error after it has printed the help or the version. */
export const isUsageError = ({ code, exitCode }: CommanderError) => exitCode !== 0 && code !== "commander.help";

export const withoutCommandersPrefix = (text: string) => text.replace(/^error: /, "");

/** Commander's error as one line. One that does not say what to do next points to the help. */
export function usageMessage({ code, message }: CommanderError, command: string, [word = ""]: string[]): string {
  const text = withoutCommandersPrefix(message).trim();
  switch (code) {
    case "commander.invalidArgument":
      return text.replace(/^command-argument value ('.*') is invalid for argument '(\w+)'/s, "$2 $1 is invalid");
    case "commander.excessArguments": {
      const hint = WITHOUT_ARGUMENTS.get(command);
      if (hint) return `\`${command}\` takes no argument. ${hint}`;
      break;
    }
    case "commander.unknownCommand": {
      const meant = command === "lifesign" && MEANT.get(word);
      if (meant) return `unknown command '${word}' (Did you mean ${meant}?)`;
    }
  }
  // Commander gives its suggestion nowhere but on a line of the message.
  const line = text.replace("\n(Did you mean", " (Did you mean");
  return line === text ? `${text.replace(/\.$/, "")}. See \`${command} --help\`.` : line;
}
