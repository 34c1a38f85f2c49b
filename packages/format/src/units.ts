const MS: Record<string, number> = { ms: 1, s: 1_000, m: 60_000, h: 3_600_000, d: 86_400_000 };
const NUMBER = String.raw`(\d+(?:\.\d+)?|\.\d+)`;

const ifExact = (amount: number) => (Number.isSafeInteger(amount) ? amount : undefined);

/** Milliseconds from text such as 500ms, 2.5s, 10m or 1h30m. Undefined if it is not a duration. */
export function parseDuration(text: string): number | undefined {
  if (text === "0") return 0;
  const parts = [...text.matchAll(new RegExp(`${NUMBER} ?(ms|s|m|h|d) ?`, "gy"))];
  if (parts.length === 0 || parts.map(([part]) => part).join("") !== text) return undefined;
  const ms = parts.reduce((sum, [, count, unit]) => sum + Number(count) * (MS[unit ?? ""] ?? 0), 0);
  // Rounded up so that no duration becomes none, but not for the error in 1.1 * 1000.
  return ifExact(Math.ceil(ms - 1e-6) || 0);
}

/** Bytes from text such as 512kB or 64MB, where each unit is 1,024 of the last. Undefined if it is not a size. */
export function parseSize(text: string): number | undefined {
  const [, count, prefix = ""] = new RegExp(`^${NUMBER} ?(?:([kmg])(?:i?b)?|b)$`, "i").exec(text) ?? [];
  return count === undefined
    ? undefined
    : ifExact(Math.round(Number(count) * 1024 ** (prefix ? "kmg".indexOf(prefix.toLowerCase()) + 1 : 0)));
}

/** The two largest units, such as 3m05s. Below ten seconds it gives tenths, unless told not to. */
export function formatDuration(ms: number, { tenths = true }: { tenths?: boolean } = {}): string {
  const seconds = Math.floor(Math.max(ms, 0) / 1000);
  const pair = (large: number, unit: string, small: number, smallUnit: string) =>
    `${Math.floor(large)}${unit}${String(Math.floor(small)).padStart(2, "0")}${smallUnit}`;
  if (tenths && seconds < 10) return `${(Math.floor(Math.max(ms, 0) / 100) / 10).toFixed(1)}s`;
  if (seconds < 60) return seconds === 0 ? "<1s" : `${seconds}s`;
  if (seconds < 3600) return pair(seconds / 60, "m", seconds % 60, "s");
  if (seconds < 86_400) return pair(seconds / 3600, "h", (seconds % 3600) / 60, "m");
  return pair(seconds / 86_400, "d", (seconds % 86_400) / 3600, "h");
}

/** As `formatDuration`, but in whole minutes, for a view that is not redrawn each second: "<1m", "3m", "2h05m". */
export function formatMinutes(ms: number): string {
  if (ms < 60_000) return "<1m";
  return ms < 3_600_000 ? `${Math.floor(ms / 60_000)}m` : formatDuration(ms);
}

/** The default for an age that is put into words. */
export const formatSeconds = (ms: number) => formatDuration(ms, { tenths: false });

/** Such as 1.5 MB, where each unit is 1,024 of the last. */
export function formatSize(bytes: number): string {
  const power = Math.min(3, Math.floor(Math.log2(Math.max(bytes, 1)) / 10));
  return `${Number((bytes / 1024 ** power).toFixed(1))} ${["B", "kB", "MB", "GB"][power]}`;
}
