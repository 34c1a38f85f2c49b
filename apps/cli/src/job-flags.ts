// The flags of `lifesign run` that are options of the job, from the table of options.
import { optionsByName } from "@lifesign/internal/job-options/by-name";
import { ENTRIES, type Entry, isInRange } from "@lifesign/internal/job-options/entries";
import { PATTERN, parseDimensions } from "@lifesign/internal/job-options/formats";
import type { FlagSection } from "@lifesign/internal/job-options/option";
import { brokenRelations } from "@lifesign/internal/job-options/relations";
import type { OptionsOf } from "@lifesign/internal/job-options/types";
import { type Command, InvalidArgumentError, Option } from "commander";
import { UsageError } from "./exit.js";
import { between, duration, filled, pattern, size, variable, wholeNumber } from "./parse.js";

const HEADINGS: Record<FlagSection, string> = {
  what: "What to run:",
  finding: "How to find it:",
  limits: "Limits:",
  ready: "Return only once it is ready (all must pass; all but --ready-log start the daemon):",
  when: "When to run it (these start the daemon):",
  where: "Where to run it:",
};

const PLACEHOLDERS: Partial<Record<Entry["type"], string>> = {
  integer: "number",
  duration: "duration",
  size: "size",
  dimensions: "COLUMNSxROWS",
  map: "NAME=value",
};

const flagOf = ({ name }: Entry) => `--${name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;

const signedNumber = (text: string) => (text.startsWith("-") ? -wholeNumber(text.slice(1)) : wholeNumber(text));

/** The library checks the length of text. */
function parseValue(entry: Entry, text: string, earlier: unknown): unknown {
  if (text === entry.or) return text;
  switch (entry.type) {
    case "integer":
      return between(signedNumber, String(entry.min), String(entry.max))(text);
    case "duration":
    case "size":
      return between(entry.type === "duration" ? duration : size, entry.min, entry.max)(text);
    case "dimensions": {
      const dimensions = parseDimensions(text);
      if (dimensions && Object.values(dimensions).every((cells) => isInRange(entry, cells))) return dimensions;
      throw new InvalidArgumentError(`Give columns and rows from ${entry.min} to ${entry.max}, such as 120x40.`);
    }
    case "text":
      // A pattern may well look like a flag, and its own error says more than the format's.
      if (entry.format === PATTERN) return pattern(text).source;
      if (!entry.format || entry.format.accepts(text)) return filled(text);
      throw new InvalidArgumentError(`Give ${entry.format.expected}.`);
    case "list":
      return [...((earlier as string[] | undefined) ?? []), filled(text)];
    case "map":
      return variable(text, earlier as Record<string, string> | undefined);
    default:
      return text;
  }
}

function optionOf(entry: Entry, { help, placeholder }: NonNullable<Entry["flag"]>): Option {
  if (entry.type === "boolean") return new Option(flagOf(entry), help);
  const term = `${flagOf(entry)} <${placeholder ?? PLACEHOLDERS[entry.type] ?? entry.name}>`;
  const option = new Option(term, "default" in entry ? `${help} (default: ${entry.default})` : help);
  if (entry.type === "choice") return option.choices(entry.choices);
  return option.argParser((text, earlier) => parseValue(entry, text, earlier));
}

/** `extra` are flags of the command's own, which end their sections. */
export function addJobFlags(command: Command, extra: Partial<Record<FlagSection, Option[]>>): Command {
  for (const [section, heading] of Object.entries(HEADINGS)) {
    command.optionsGroup(heading);
    for (const entry of ENTRIES) if (entry.flag?.section === section) command.addOption(optionOf(entry, entry.flag));
    for (const option of extra[section as FlagSection] ?? []) command.addOption(option);
  }
  return command;
}

/** The parsed flags as the library's options. */
export function jobOptionsOf(flags: object): OptionsOf {
  const entries = ENTRIES.filter(({ flag }) => flag);
  const options = optionsByName(flags, entries);
  const [broken] = brokenRelations(options, entries, flagOf);
  if (broken) throw new UsageError(`${flagOf(broken.entry)} ${broken.problem}.`);
  return options;
}
