import { basename } from "node:path";
import { formatCost, formatTokens } from "@lifesign/format";
import type { TokenUsage, UsageDimension, UsageReport, UsageRow } from "@lifesign/monitor";
import { type Column, renderTable } from "./table.js";
import { terminalWidth } from "./text.js";

type Counted = Partial<TokenUsage>;

export function totalTokens({ input, output, cacheRead, cacheWrite }: NonNullable<TokenUsage["tokens"]>): number {
  return input + output + cacheRead + cacheWrite;
}

/** The columns of `ls --wide`. */
export function tokenColumns<Row extends Counted>(): Column<Row>[] {
  const total = ({ tokens }: Row) => (tokens ? formatTokens(totalTokens(tokens)) : "");
  const context = ({ tokens }: Row) => (tokens?.context ? formatTokens(tokens.context) : "");
  const cost = ({ tokens, cost }: Row) => (cost == null ? (tokens && "?") || "" : formatCost(cost));
  return [
    { title: "MODEL", text: ({ model }) => model ?? "", least: 12, most: 28, optional: true, worth: 3 },
    { title: "TOKENS", text: total, optional: true, worth: 4 },
    { title: "CONTEXT", text: context, optional: true, worth: 3 },
    { title: "EST. COST", text: cost, optional: true, worth: 4 },
  ];
}

/** A project's last folder, or its whole path if another project ends in the same. */
function projectNames(rows: UsageRow[]): (project: string) => string {
  const names = [...new Set(rows.map(({ project }) => project ?? ""))].map((project) => basename(project));
  const isUnique = (name: string) => name !== "" && names.indexOf(name) === names.lastIndexOf(name);
  return (project) => (isUnique(basename(project)) ? basename(project) : project);
}

export function usageTable({ rows, total }: UsageReport, by: readonly UsageDimension[]): string[] {
  const last: UsageRow = { day: null, project: null, agent: null, model: null, ...total };
  const all = [...rows, last];
  const nameOf = projectNames(rows);
  const labels = by.map(
    (dimension, index): Column<UsageRow> => ({
      title: dimension.toUpperCase(),
      text(row) {
        if (row === last) return index === 0 ? "Total" : "";
        return dimension === "project" && row.project ? nameOf(row.project) : (row[dimension] ?? "-");
      },
      least: 10,
      most: 60,
    }),
  );
  const rightAligned = (title: string, text: (row: UsageRow) => string): Column<UsageRow> => {
    const width = all.reduce((widest, row) => Math.max(widest, text(row).length), title.length);
    return { title: title.padStart(width), text: (row) => text(row).padStart(width) };
  };
  const cost = ({ cost, knownCost }: UsageRow) =>
    cost === null ? `${knownCost > 0 ? `${formatCost(knownCost)} + ` : ""}?` : formatCost(cost);
  const columns = [
    ...labels,
    rightAligned("INPUT", ({ tokens }) => formatTokens(tokens.input)),
    rightAligned("OUTPUT", ({ tokens }) => formatTokens(tokens.output)),
    rightAligned("CACHE READ", ({ tokens }) => formatTokens(tokens.cacheRead)),
    rightAligned("CACHE WRITE", ({ tokens }) => formatTokens(tokens.cacheWrite)),
    rightAligned("EST. COST", cost),
  ];
  return renderTable(columns, all, terminalWidth());
}
