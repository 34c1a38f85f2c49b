import type { Argument, Command, Option } from "commander";

export interface Candidate {
  value: string;
  description?: string;
}

/** What belongs at the cursor: one of some fixed words, or a value that the help has a name for, such as "ref". */
export type Slot = { prefix?: string; earlier?: string[] } & ({ candidates: Candidate[] } | { placeholder: string });

const subcommandsOf = (command: Command): Slot => ({
  candidates: command
    .createHelp()
    .visibleCommands(command)
    .map((each) => ({ value: each.name(), description: each.description() })),
});

const flagsOf = (command: Command): Slot => ({
  candidates: command
    .createHelp()
    .visibleOptions(command)
    .map(({ long, short, description }) => ({ value: long ?? short ?? "", description })),
});

function valueFor(taker: Option | Argument): Slot {
  const choices = taker.argChoices ?? (taker.parseArg as { choices?: string[] } | undefined)?.choices;
  if (choices) return { candidates: choices.map((value) => ({ value })) };
  return { placeholder: "flags" in taker ? (/[<[](\w+)/.exec(taker.flags)?.[1] ?? "") : taker.name() };
}

const optionNamed = (command: Command, word: string) =>
  command.options.find(({ long, short }) => word === long || word === short);

/** Reads the words before the cursor as the parser would. */
export function slotAt(command: Command, before: readonly string[], current: string): Slot {
  const earlier: string[] = [];
  const takers = command.registeredArguments;
  let flagsEnded = false;
  for (let at = 0; at < before.length; at++) {
    const word = before[at] ?? "";
    if (flagsEnded || !word.startsWith("-")) {
      const subcommand = earlier.length === 0 && command.commands.find((each) => each.name() === word);
      if (subcommand) return slotAt(subcommand, before.slice(at + 1), current);
      // Every word from a program's name on is that program's.
      if (takers[earlier.length]?.name() === "command") return { placeholder: "file" };
      earlier.push(word);
    } else if (word === "--") flagsEnded = true;
    else {
      const option = optionNamed(command, word);
      if (option?.required && ++at === before.length) return valueFor(option);
    }
  }

  if (!flagsEnded && current.startsWith("-")) {
    const [, flag = ""] = /^(--[^=]+)=/.exec(current) ?? [];
    const option = optionNamed(command, flag);
    return option ? { ...valueFor(option), prefix: `${flag}=` } : flagsOf(command);
  }
  if (command.commands.length > 0 && ["", "help"].includes(earlier.join(" "))) return subcommandsOf(command);
  const taker = takers[earlier.length] ?? takers.find(({ variadic }) => variadic);
  if (taker) return { ...valueFor(taker), earlier };
  return flagsEnded || command.commands.length > 0 ? { candidates: [] } : flagsOf(command);
}
