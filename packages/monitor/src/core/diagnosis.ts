/** One finding of `diagnose`. A `problem` stops something from working; a `warning` weakens a guarantee. */
export interface Check {
  name: string;
  status: "ok" | "warning" | "problem";
  detail: string;
}

/** The result of one check, before it is given its name. */
export type Diagnosis = Omit<Check, "name">;

export const ok = (detail: string): Diagnosis => ({ status: "ok", detail });
export const warning = (detail: string): Diagnosis => ({ status: "warning", detail });
export const problem = (detail: string): Diagnosis => ({ status: "problem", detail });
