/** One finding of `diagnose`. A `problem` stops something from working; a `warning` weakens a guarantee. */
export interface Check {
  name: string;
  status: "ok" | "warning" | "problem";
  detail: string;
}

export type Finding = Omit<Check, "name">;

export const ok = (detail: string): Finding => ({ status: "ok", detail });
export const warning = (detail: string): Finding => ({ status: "warning", detail });
export const problem = (detail: string): Finding => ({ status: "problem", detail });
