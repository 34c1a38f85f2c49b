// Writes packages/agents/src/usage/prices.json from two catalogues that are published on npm:
//   npm install --prefix DIR --ignore-scripts @pydantic/genai-prices @earendil-works/pi-ai
//   node tooling/workspace/update-prices.js DIR && npm run format
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join, resolve } from "node:path";

/** @typedef {{ from?: string, above?: number, input: number, output: number, cacheRead?: number, cacheWrite?: number, cacheWriteHour?: number }} Rate */

const MAKERS = ["anthropic", "openai", "google", "deepseek", "mistral", "minimax", "moonshotai", "x-ai", "zai"];
const NOT_FOR_CODING = /audio|image|embed|realtime|transcribe|tts|live|moderation|robotics|ft[:-]|davinci|gpt-3/;

const [folder] = process.argv.slice(2);
if (!folder) throw new Error("Give the folder in which the two catalogues are installed.");
const modules = resolve(folder, "node_modules");
/** @param {string[]} path */
const readJson = (...path) => JSON.parse(readFileSync(join(modules, ...path), "utf8"));

/** @param {string} name @param {[string, Rate[]][]} models */
function source(name, models) {
  const { version } = readJson(name, "package.json");
  const published = JSON.parse(execFileSync("npm", ["view", name, "time", "--json"], { encoding: "utf8" }));
  const usable = models.filter(([id, rates]) => !NOT_FOR_CODING.test(id) && rates.every((r) => r.input && r.output));
  return { name, version, date: published[version].slice(0, 10), models: Object.fromEntries(usable) };
}

/** One rate for each size of prompt at which a price changes. @param {any} prices @param {string} [from] */
function ratesBySize(prices, from) {
  /** @type {number[]} */
  const sizes = (prices.input_mtok?.tiers ?? []).map((/** @type {any} */ tier) => tier.start);
  return [undefined, ...sizes].map((above) => {
    /** @param {any} price */
    const at = (price) =>
      price?.tiers?.findLast((/** @type {any} */ tier) => tier.start <= (above ?? -1))?.price ?? price?.base ?? price;
    return {
      from,
      above,
      input: at(prices.input_mtok),
      output: at(prices.output_mtok),
      cacheRead: at(prices.cache_read_mtok),
      cacheWrite: at(prices.cache_write_mtok),
      cacheWriteHour: at(prices.cache_write_1h_mtok),
    };
  });
}

/** @param {any} model @returns {[string, Rate[]][]} */
function fromGenaiPrices({ id, match, prices }) {
  /** @type {any[]} */
  const periods = Array.isArray(prices) ? prices : [{ prices }];
  // A price that depends on the time of day is left to the other catalogue.
  if (periods.some(({ constraint }) => constraint && !constraint.start_date)) return [];
  const rates = periods.flatMap(({ constraint, prices }) => ratesBySize(prices, constraint?.start_date));
  /** @type {string[]} */
  const aliases = (match.or ?? [match]).flatMap((/** @type {any} */ rule) => rule.equals ?? []);
  return [id, ...aliases.filter((alias) => /^gpt-\d(\.\d)?-codex/.test(alias))].map((name) => [name, rates]);
}

/** @param {any} model @returns {[string, Rate[]]} */
function fromPi({ id, provider, cost }) {
  const rates = [cost, ...(cost.tiers ?? [])].map(({ inputTokensAbove, input, output, cacheRead, cacheWrite }) => ({
    above: inputTokensAbove,
    input,
    output,
    cacheRead: cacheRead || undefined,
    cacheWrite: cacheWrite || undefined,
    // The other catalogue has this ratio for each of Anthropic's models.
    cacheWriteHour: provider === "anthropic" ? 2 * input : undefined,
  }));
  return [id, rates];
}

const { findProvider } = createRequire(import.meta.url)(join(modules, "@pydantic/genai-prices/dist/index.cjs"));
const cited = MAKERS.flatMap((providerId) =>
  findProvider({ providerId })
    // Google also sells Anthropic's models.
    .models.filter((/** @type {any} */ { id }) => providerId === "anthropic" || !id.startsWith("claude"))
    .flatMap(fromGenaiPrices),
);
const first = source("@pydantic/genai-prices", cited);
const newer = MAKERS.map((maker) =>
  readJson("@earendil-works/pi-ai/dist/providers/data", `${maker.replace("-", "")}.json`),
)
  .flatMap((byApi) => Object.values(byApi).flatMap(Object.values))
  .filter(({ id, cost }) => cost && !(id in first.models) && !/-(\d{8}|\d{4}-\d\d-\d\d)$/.test(id))
  .map(fromPi);
const target = new URL("../../packages/agents/src/usage/prices.json", import.meta.url);
writeFileSync(target, JSON.stringify([first, source("@earendil-works/pi-ai", newer)]));
