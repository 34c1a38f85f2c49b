import { createHash, randomBytes, timingSafeEqual } from "node:crypto";
import { readJson, writePrivately } from "@lifesign/control/internal";
import * as z from "zod/mini";
import { ApiError } from "./api-error.js";

const CODE_LIFE_MS = 120_000;
const MAX_CODES = 100;

const secret = () => randomBytes(32).toString("base64url");
const digest = (text: string) => createHash("sha256").update(text).digest();
const same = (a: string, b: string) => timingSafeEqual(digest(a), digest(b));

/** The API token is new at each start. The dashboard's lasts, so that an open page outlives a restart. */
export class Credentials {
  readonly apiToken = secret();
  readonly #path: string;
  #dashboardToken: string | undefined;
  #codes: { code: string; expiresAt: number }[] = [];

  constructor(dashboardTokenPath: string) {
    this.#path = dashboardTokenPath;
    this.#dashboardToken = readJson(this.#path, z.string().check(z.minLength(43)));
  }

  roleOf(token: string): "api" | "dashboard" | undefined {
    if (same(token, this.apiToken)) return "api";
    return this.#dashboardToken && same(token, this.#dashboardToken) ? "dashboard" : undefined;
  }

  issueCode(): { code: string; expiresAt: number } {
    const issued = { code: secret(), expiresAt: Date.now() + CODE_LIFE_MS };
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
    return this.#dashboardToken;
  }
}
