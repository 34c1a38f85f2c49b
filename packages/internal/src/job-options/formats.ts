import { isWebAddress } from "@lifesign/format";
import type { TextFormat } from "./option.js";

export const WEB_ADDRESS: TextFormat = {
  accepts: isWebAddress,
  expected: 'a URL, such as "http://localhost:3000/health"',
};

export const PATTERN: TextFormat = {
  accepts(source) {
    try {
      return Boolean(new RegExp(source));
    } catch (error) {
      if (error instanceof SyntaxError) return false;
      throw error;
    }
  },
  expected: "a JavaScript regular expression",
};

/** Reads "120x40". */
export function parseDimensions(text: string): { columns: number; rows: number } | undefined {
  const [, columns, rows] = /^(\d+)x(\d+)$/i.exec(text) ?? [];
  return rows === undefined ? undefined : { columns: Number(columns), rows: Number(rows) };
}
