import { isWebAddress } from "@lifesign/format";
import type { TextFormat } from "./option.js";

/** Stands for the job's port in the URL of its readiness check. */
export const PORT_REFERENCE = /\$\{PORT\}/g;

export const CHECK_ADDRESS: TextFormat = {
  accepts: (text) => isWebAddress(text.replace(PORT_REFERENCE, "1")),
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

/** Only the shape. The monitor checks the fields when it works out the first run. */
export const CRON: TextFormat = {
  accepts: (text) => /^(@[a-z]+|\S+(\s+\S+){4,5})$/i.test(text.trim()),
  expected: 'five fields, or six with seconds first, such as "30 2 * * MON-FRI"',
};

export const CLOCK_TIME: TextFormat = {
  accepts: (text) => /^(\d\d?:\d\d(:\d\d)?|\d{4}-\d\d-\d\d[T ]\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:\d\d)?)$/.test(text),
  expected: 'a time such as "17:30", "2030-01-31 17:30" or "2030-01-31T17:30:00Z"',
};

export const STOP_SIGNAL: TextFormat = {
  accepts: (text) => /^(SIG)?(TERM|INT|HUP|QUIT|USR1|USR2|WINCH|ABRT|KILL)$/i.test(text),
  expected: "TERM, INT, HUP, QUIT, USR1, USR2, WINCH, ABRT or KILL",
};
