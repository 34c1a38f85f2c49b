import { parseDuration, parseSize } from "@lifesign/format";
import type { JobOption, Layer, OptionValue } from "./option.js";
import { JOB_OPTIONS } from "./table.js";
import type { OptionsOf } from "./types.js";

/** An option with the names that follow from its key. */
export type Entry = JobOption & {
  key: string;
  name: string;
  /** `ready` for `ready.port`, and `queue` for `queue`. */
  top: string;
  /** `port` for `ready.port`. */
  field: string | undefined;
};

export type Values = Record<string, unknown>;

function listEntries(): Entry[] {
  return Object.entries<JobOption>(JOB_OPTIONS).map(([key, option]) => {
    const [top = key, field] = key.split(".");
    return { ...option, key, name: option.name ?? key, top, field };
  });
}

export const ENTRIES: readonly Entry[] = /* @__PURE__ */ listEntries();

export const entriesOf = (...layers: Layer[]) => ENTRIES.filter(({ layer }) => layers.includes(layer));

/** The keys that an object of these layers' options can have. */
export const keysOf = (...layers: Layer[]) => [...new Set(entriesOf(...layers).map(({ top }) => top))];

export const isSettingOf = (place: "file" | "mcp", { setting }: JobOption) =>
  setting !== undefined && (setting.only ?? place) === place;

/** An option's value among options as the library takes them. */
export function valueIn(options: object, { top, field }: Entry): unknown {
  const value = (options as Values)[top];
  return field === undefined ? value : (value as Values | null | undefined)?.[field];
}

export function setValue(options: Values, { top, field }: Entry, value: unknown): void {
  options[top] = field === undefined ? value : { ...(options[top] as Values), [field]: value };
}

/** False, null and an empty list ask for nothing. */
export const isSet = (value: unknown) =>
  Array.isArray(value) ? value.length > 0 : value !== undefined && value !== null && value !== false;

/** The first of these entries that the options set. */
export const firstSet = (options: object, entries: readonly Entry[]) =>
  entries.find((entry) => isSet(valueIn(options, entry)));

/** Those of the options that belong to these layers. */
export function pickOptions<Options extends object, Layers extends Layer>(options: Options, ...layers: Layers[]) {
  const keys = keysOf(...layers);
  const picked = Object.fromEntries(Object.entries(options).filter(([key]) => keys.includes(key)));
  return picked as Pick<Options, keyof Options & keyof OptionsOf<Layers>>;
}

type Quantity = Extract<OptionValue, { min: unknown }>;

/** A limit or a default from the table, in milliseconds, bytes or units. */
export function amountOf({ type }: Quantity, written: string | number): number {
  if (typeof written === "number") return written;
  return (type === "duration" ? parseDuration(written) : parseSize(written)) ?? Number.NaN;
}

export const isInRange = (option: Quantity, amount: number) =>
  amount >= amountOf(option, option.min) && amount <= amountOf(option, option.max);
