import { createHash, randomBytes, timingSafeEqual } from "node:crypto";
import { readJson, writePrivately } from "@lifesign/control/internal";
import * as z from "zod/mini";
import { ApiError } from "./api-error.js";

const CODE_LIFE_MS = 120_000;
const MAX_CODES = 100;

const secret = () => randomBytes(32).toString("base64url");
const digest = (text: string) => createHash("sha256").update(text).digest();
const same = (a: string, b: string) => timingSafeEqual(digest(a), digest(b));

/** `typist` is a dashboard that may also type into sessions, and `former-typist` one that could under an earlier daemon. */
export type Role = "api" | "typist" | "former-typist" | "dashboard";

export const mayType = (role: Role | undefined) => role === "api" || role === "typist";

/**
 * The API token is new at each start. The dashboard's lasts, so that an open page outlives a restart. Typing can run
 * commands, so that right is a suffix to the dashboard's token, which is new at each start too.
 */
export class Credentials {
  readonly apiToken = secret();
  readonly #inputSuffix = secret();
  readonly #path: string;
  #dashboardToken: string | undefined;
  #codes: { code: string; expiresAt: number; allowInput: boolean }[] = [];

  constructor(dashboardTokenPath: string) {
    this.#path = dashboardTokenPath;
    this.#dashboardToken = readJson(this.#path, z.string().check(z.minLength(43)));
  }

  roleOf(token: string): Role | undefined {
    if (same(token, this.apiToken)) return "api";
    const [lasting = "", suffix = ""] = token.split(".");
    if (!this.#dashboardToken || !same(lasting, this.#dashboardToken)) return undefined;
    if (suffix === "") return "dashboard";
    return same(suffix, this.#inputSuffix) ? "typist" : "former-typist";
  }

  issueCode(allowInput: boolean): { code: string; expiresAt: number } {
    const issued = { code: secret(), expiresAt: Date.now() + CODE_LIFE_MS, allowInput };
    this.#codes = [...this.#codes, issued].slice(-MAX_CODES);
    return issued;
  }

  /** Gives the dashboard's token, once for each code. */
  redeem(given: string): string {
    const issued = this.#codes.find(({ code, expiresAt }) => same(code, given) && Date.now() < expiresAt);
    if (!issued)
      throw new ApiError(
        "UNAUTHORIZED",
        "This sign-in link has been used or has expired. Run `lifesign web` for a new one.",
      );
    if (!this.#dashboardToken) {
      const token = secret();
      writePrivately(this.#path, JSON.stringify(token));
      this.#dashboardToken = token;
    }
    this.#codes = this.#codes.filter((other) => other !== issued);
    return issued.allowInput ? `${this.#dashboardToken}.${this.#inputSuffix}` : this.#dashboardToken;
  }
}
