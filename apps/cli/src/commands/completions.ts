import { Argument, type Command, Option } from "commander";
import { command } from "../command.js";
import { answerShell } from "../completions/answer.js";
import { SCRIPTS } from "../completions/scripts.js";
import { UsageError } from "../exit.js";
import { printLines } from "../output.js";
import { write } from "../stdio.js";

export const completions = () =>
  command("completions", "print a script that completes commands, flags and session names", [
    "completions bash > ~/.local/share/bash-completion/completions/lifesign",
    'completions zsh > "$fpath[1]/_lifesign"',
    "completions fish > ~/.config/fish/completions/lifesign.fish",
    "completions powershell >> $PROFILE",
  ])
    .usage("bash|zsh|fish|powershell")
    .addArgument(new Argument("<shell>").choices(Object.keys(SCRIPTS)))
    // The scripts call back with this flag and the words so far.
    .addOption(new Option("--answer").hideHelp())
    .argument("[words...]")
    .action(async (shell: keyof typeof SCRIPTS, words: string[], { answer }: { answer?: boolean }, self: Command) => {
      if (answer) {
        return printLines(await answerShell(shell, self.parent ?? self, words));
      }
      if (words.length > 0) throw new UsageError("Name one shell.");
      return write(SCRIPTS[shell]);
    });
