import { FAULTS } from "./faults/index.js";
import { PEERS } from "./tools/index.js";

/** @import { Cell, Failure, Line, Series, Setting } from "./types.js" */

/** @type {(samples: number[], share: number) => number} */
function quantile(samples, share) {
  const sorted = samples.toSorted((a, b) => a - b);
  const at = share * (sorted.length - 1);
  const [low = Number.NaN, high = Number.NaN] = [sorted[Math.floor(at)], sorted[Math.ceil(at)]];
  return low + (high - low) * (at % 1);
}

/** @param {number} value */
const figure = (value) => value.toLocaleString("en", { maximumSignificantDigits: 3 });

/** @type {(series: Series | undefined, unit: string, withSpread?: boolean) => string} */
function describe(series, unit, withSpread = true) {
  if (!series) return "not installed";
  if ("error" in series) return `failed: ${series.error}`;
  const { samples } = series;
  const [low, median, high] = [0.25, 0.5, 0.75].map((share) => figure(quantile(samples, share)));
  const spread = withSpread && samples.length > 1 ? ` (${low}–${high})` : "";
  return `${median}${unit.startsWith("%") ? "" : " "}${unit}${spread}`;
}

/** @param {Series | undefined} series */
const medianOf = (series) => (series && "samples" in series ? quantile(series.samples, 0.5) : Number.NaN);

/** One table row for each comparison. @type {(line: Line) => string[][]} */
function compare({ work, unit, series, subject = "lifesign", targets, also = [] }) {
  const ours = series[subject];
  const runs = ours && "samples" in ours ? String(ours.samples.length) : "";
  const others = also.filter((name) => series[name]).map((name) => `${name}: ${describe(series[name], unit, false)}`);
  return Object.entries(targets).map(([name, target], index) => {
    const ratio = medianOf(ours) / medianOf(series[name]);
    const met = target === "ahead" ? ratio < 1 : ratio <= (target ?? 0);
    return [
      ...(index === 0 ? [work, describe(ours, unit), runs] : ["", "", ""]),
      `${name}: ${describe(series[name], unit)}`,
      Number.isFinite(ratio) ? ratio.toFixed(2) : "",
      target === null ? "" : target === "ahead" ? "< 1" : `≤ ${target}`,
      target === null ? "" : Number.isNaN(ratio) ? "not judged" : met ? "met" : "**missed**",
      index === 0 ? others.join("; ") : "",
    ];
  });
}

/** @type {(head: string[], rows: string[][]) => string} */
function table(head, rows) {
  if (rows.length === 0) return "";
  /** @param {string} text */
  const cell = (text) => text.replace(/\s+/g, " ").replaceAll("|", "\\|");
  const lines = [head, head.map(() => "---"), ...rows];
  return lines.map((row) => `| ${head.map((_, index) => cell(row[index] ?? "")).join(" | ")} |`).join("\n");
}

/** @param {Record<string, Line[] | Failure>} results */
export function resultTable(results) {
  const head = ["Work", "Median (quartiles)", "Runs", "Compared with", "Ratio", "Target", "Result", "Also measured"];
  const rows = Object.entries(results).flatMap(([name, lines]) =>
    "error" in lines ? [[name, `failed: ${lines.error}`]] : lines.flatMap(compare),
  );
  return table(head, rows);
}

/** @param {Record<string, Record<string, Cell>>} cells */
export function faultTable(cells) {
  const rows = Object.entries(cells).map(([name, row]) => [
    FAULTS[name]?.title ?? name,
    ...Object.values(row).map((cell) => ("error" in cell ? `not observed: ${cell.error}` : cell.observed)),
  ]);
  return table(["Fault", ...Object.keys(Object.values(cells)[0] ?? {})], rows);
}

/** @type {(setting: Setting, quick: boolean) => string} */
export function setting({ versions, keeper, hardware, load }, quick) {
  const tools = Object.entries(versions).map((pair) => pair.join(" "));
  const missing = PEERS.map(({ name }) => name).filter((name) => !versions[name]);
  return [
    quick && "**A quick run: the sizes are tiny, and its figures mean nothing.**",
    `${tools.join(", ")}; the ${keeper} keeper; Node ${process.versions.node}.`,
    missing.length > 0 && `Not installed: ${missing.join(", ")}.`,
    `${hardware}; load ${load.toFixed(1)} at the start.`,
  ]
    .filter(Boolean)
    .join("\n");
}
