// Checks options as the library takes them.
import { amountOf, type Entry, entriesOf, isInRange, setValue, type Values, valueIn } from "./entries.js";
import type { JobOption, Layer, OptionValue } from "./option.js";
import { anyOf, brokenRelations } from "./relations.js";
import type { CheckedOptions } from "./types.js";

const isText = (value: unknown, maxLength: number): value is string =>
  typeof value === "string" && value.length > 0 && value.length <= maxLength;

const isMap = (value: unknown): value is object => typeof value === "object" && value !== null && !Array.isArray(value);

export const quotedChoices = (choices: readonly string[]) => anyOf(choices.map((choice) => `"${choice}"`));

/** Why a value does not fit its option, as a clause. It never quotes the value, which may be a secret. */
export function problemWith(option: OptionValue & { or?: string }, value: unknown): string | undefined {
  if (option.or !== undefined && value === option.or) return undefined;
  switch (option.type) {
    case "boolean":
      // As elsewhere in JavaScript, any value counts as true or false.
      return undefined;
    case "integer":
    case "duration":
    case "size": {
      if (Number.isInteger(value) && isInRange(option, value as number)) return undefined;
      const range = `from ${amountOf(option, option.min)} to ${amountOf(option, option.max)}`;
      return `must be a whole number ${range}${option.or ? `, or "${option.or}"` : ""}`;
    }
    case "dimensions": {
      const { columns, rows, ...rest } = isMap(value) ? (value as Values) : ({} as Values);
      const fits = [columns, rows].every((cells) => Number.isInteger(cells) && isInRange(option, cells as number));
      return fits && Object.keys(rest).length === 0
        ? undefined
        : `must have columns and rows from ${option.min} to ${option.max}`;
    }
    case "text":
      if (!isText(value, option.maxLength)) return `must be text of 1 to ${option.maxLength} characters`;
      return option.format && !option.format.accepts(value) ? `must be ${option.format.expected}` : undefined;
    case "choice":
      return option.choices.includes(value as string) ? undefined : `must be ${quotedChoices(option.choices)}`;
    case "list":
      if (!Array.isArray(value)) return "must be a list";
      if (value.length > option.maxItems) return `can have at most ${option.maxItems} items`;
      return value.every((item) => isText(item, option.maxLength))
        ? undefined
        : `must hold text of 1 to ${option.maxLength} characters`;
    case "map":
      if (!isMap(value)) return "must be an object";
      if (!Object.keys(value).every((key) => isText(key, option.maxKeyLength)))
        return `must have keys of 1 to ${option.maxKeyLength} characters`;
      return Object.values(value).every((item) => item === "" || isText(item, option.maxLength))
        ? undefined
        : `must hold text of at most ${option.maxLength} characters`;
  }
}

/** `refuse` makes the error to throw from a clause. */
export function checkValue(key: string, option: OptionValue, value: unknown, refuse: (clause: string) => Error): void {
  const problem = problemWith(option, value);
  if (problem) throw refuse(`the option ${key} ${problem}`);
}

export function defaultOf(option: JobOption & { default: unknown }): number;
export function defaultOf(option: JobOption): number | undefined;
export function defaultOf(option: JobOption): number | undefined {
  return "default" in option && option.default !== undefined ? amountOf(option, option.default) : undefined;
}

function normalised(entry: Entry, value: unknown): unknown {
  if (entry.type === "boolean" && value !== entry.or) return Boolean(value) || undefined;
  return Array.isArray(value) && value.length === 0 ? undefined : value;
}

/**
 * Gives one layer's options with their defaults filled in, and without those that ask for nothing. `refuse` makes the
 * error to throw from a clause.
 */
export function checkOptions<Chosen extends Exclude<Layer, "launch">>(
  layer: Chosen,
  options: object,
  refuse: (clause: string) => Error,
): CheckedOptions<Chosen> {
  const entries = entriesOf(layer);
  const checked: Values = {};
  for (const entry of entries) {
    if (entry.field !== undefined) {
      const group = (options as Values)[entry.top];
      if (!group) continue;
      if (!isMap(group)) throw refuse(`the option ${entry.top} must be an object`);
    }
    const given = valueIn(options, entry) ?? defaultOf(entry);
    if (given === undefined && !entry.required) continue;
    checkValue(entry.key, entry, given, refuse);
    const value = normalised(entry, given);
    if (value !== undefined) setValue(checked, entry, value);
  }
  const [broken] = brokenRelations(options, entries, ({ key }) => key);
  if (broken) throw refuse(`the option ${broken.entry.key} ${broken.problem}`);
  return checked as CheckedOptions<Chosen>;
}
