/** What other process managers call a command. Spelling alone would suggest `restart` for `start`. */
const MEANT = new Map(
  Object.entries({
    start: "run",
    add: "run",
    exec: "run",
    kill: "stop",
    cancel: "stop",
    list: "ls",
    ps: "ls",
    top: "ls --watch",
    watch: "ls --watch",
    tail: "logs",
    follow: "logs --follow",
    attach: "logs --follow",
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

/** Spelling alone would suggest its opposite. */

const FOR_ONE = "For one session, use `lifesign show REF`.";

/** For commands that take no argument, where people give one. */
const WITHOUT_ARGUMENTS = new Map([
  ["lifesign ls", FOR_ONE],
  ["lifesign status", FOR_ONE],
  ["lifesign prune", "For one session, use `lifesign rm REF`."],
  ["lifesign track", "Say what it is with a flag, as in `--pid 4242` or `--tmux build`."],
]);

export const withoutCommandersPrefix = (text: string) => text.replace(/^error: /, "");

/** Commander's complaint as one line. One that does not say what to do next points to the help. */
export function usageMessage(text: string, command: string): string {
  const line = withoutCommandersPrefix(text)
    .trim()
    .replace("\n(Did", " (Did")
    .replace(/^command-argument value ('.*') is invalid for argument '(\w+)'/s, "$2 $1 is invalid");
  const unknown = /^unknown command '(\w+)'/.exec(line);
  const meant = command === "lifesign" && MEANT.get(unknown?.[1] ?? "");
  if (meant) return `${unknown?.[0]} (Did you mean ${meant}?)`;
  const hint = line.startsWith("too many arguments") && WITHOUT_ARGUMENTS.get(command);
  if (hint) return `\`${command}\` takes no argument. ${hint}`;
  return / is invalid\. |\(Did you mean/.test(line) ? line : `${line.replace(/\.$/, "")}. See \`${command} --help\`.`;
}
