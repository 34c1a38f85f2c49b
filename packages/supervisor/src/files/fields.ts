import * as z from "zod/mini";

// Bounds that keep a damaged number from reaching kill(2) or a Date.

export const between = (least: number, most: number) => z.int().check(z.gte(least), z.lte(most));
export const count = z.int().check(z.nonnegative());
export const pid = between(1, 2 ** 31 - 1);
export const time = between(0, 8.64e15);
