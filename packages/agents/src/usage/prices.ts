import sources from "./prices.json" with { type: "json" };
import type { TokenCounts } from "./types.js";

/** US dollars for a million tokens. A price for the cache that is left out is that of `input`. */
export interface Price {
  input: number;
  output: number;
  cacheRead?: number;
  cacheWrite?: number;
  /** For writes that are kept for an hour. The default is `cacheWrite`. */
  cacheWriteHour?: number;
}

/** A price that holds from a day on, for calls whose prompt has more than `above` tokens. */
type Rate = Price & { from?: string; above?: number };

/** A catalogue that the built-in prices come from, with the day on which that version was published. */
export interface PriceSource {
  name: string;
  version: string;
  date: string;
}

export const PRICE_SOURCES: readonly PriceSource[] = sources.map(({ name, version, date }) => ({
  name,
  version,
  date,
}));

/** Calls of one model, on one day, with prompts of a size that has one price. */
export interface PricedCalls extends TokenCounts {
  model: string;
  at: number;
  promptTokens: number;
  cacheWriteHour: number;
}

/** Agents and gateways spell one model in many ways: `anthropic/claude-opus-4.5`, `claude-opus-4-5-20251101`. */
const plainName = (model: string) =>
  model
    .toLowerCase()
    .replace(/^.*\/|^(\w+\.)?anthropic\./, "")
    .replace(/([-@](\d{8}|\d{4}-\d\d-\d\d))?(-v\d:\d)?(-latest)?(\[1m\])?$/, "")
    .replaceAll(".", "-")
    .replace(/-0$/, "");

/** The built-in prices, and the user's own, which come first. */
export class PriceList {
  readonly #own: Map<string, Rate[]>;
  readonly #builtIn = new Map<string, Rate[]>();

  constructor(own: Record<string, Price> = {}) {
    this.#own = new Map(Object.entries(own).map(([model, price]) => [model, [price]]));
    for (const [model, rates] of sources.flatMap(({ models }) => Object.entries<Rate[] | undefined>(models))) {
      this.#builtIn.set(model, rates ?? []);
      if (!this.#builtIn.has(plainName(model))) this.#builtIn.set(plainName(model), rates ?? []);
    }
  }

  /** The sizes of prompt above which some model costs more. */
  promptSizes(): number[] {
    return [...new Set([...this.#builtIn.values()].flat().flatMap(({ above }) => above ?? []))];
  }

  /** In US dollars. Null for a model whose price is not known. */
  estimate(calls: PricedCalls): number | null {
    const day = new Date(calls.at).toISOString().slice(0, 10);
    const applies = ({ from = "", above = -1 }: Rate) => from <= day && calls.promptTokens > above;
    const rate = this.#ratesOf(calls.model)?.findLast(applies);
    if (!rate) return null;
    const { input, output, cacheRead = input, cacheWrite = input, cacheWriteHour = cacheWrite } = rate;
    const writes = (calls.cacheWrite - calls.cacheWriteHour) * cacheWrite + calls.cacheWriteHour * cacheWriteHour;
    return (calls.input * input + calls.output * output + calls.cacheRead * cacheRead + writes) / 1e6;
  }

  #ratesOf(model: string): Rate[] | undefined {
    const plain = plainName(model);
    const own = this.#own.get(model) ?? [...this.#own].find(([name]) => plainName(name) === plain)?.[1];
    return own ?? this.#builtIn.get(model) ?? this.#builtIn.get(plain);
  }
}
