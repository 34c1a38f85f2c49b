// Turns the table of a job's options into schemas for the keys of a file, or the inputs of a tool.
import { settingsOf } from "@lifesign/internal/job-options/by-name";
import { problemWith, quotedChoices } from "@lifesign/internal/job-options/check";
import { type Entry, isInRange } from "@lifesign/internal/job-options/entries";
import { parseDimensions } from "@lifesign/internal/job-options/formats";
import type { ValueSchema } from "@lifesign/internal/job-options/schema-types";
import type { Table } from "@lifesign/internal/job-options/types";
import * as z from "zod/mini";
import { duration, size } from "./values.js";

interface Measures {
  duration: z.ZodMiniPipe<z.ZodMiniString<string>, z.ZodMiniTransform<number, string>>;
  size: Measures["duration"];
  dimensions: z.ZodMiniPipe<
    z.ZodMiniString<string>,
    z.ZodMiniTransform<{ columns: number; rows: number } | undefined, string>
  >;
}

type NameOf<Key extends keyof Table> = Table[Key] extends { name: infer Name extends string } ? Name : Key;

type Shape<Place> = {
  -readonly [Key in keyof Table as Table[Key] extends { setting: { description: string; only?: Place } }
    ? NameOf<Key>
    : never]: z.ZodMiniOptional<ValueSchema<Table[Key], Measures>>;
};

/** Applies the library's limits, once the value is known to be of the right type. */
const withinLimits = (entry: Entry) =>
  z.superRefine((value: unknown, context) => {
    const problem = problemWith(entry, value);
    if (problem) context.addIssue(problem);
  });

const text = () => z.string("must be text in quotes").check(z.regex(/\S/, "cannot be empty"));

function plainSchema(entry: Entry): z.ZodMiniType {
  switch (entry.type) {
    case "boolean":
      return z.boolean("must be true or false");
    case "integer": {
      const message = problemWith(entry, Number.NaN);
      return z.int(message).check(z.gte(entry.min, message), z.lte(entry.max, message));
    }
    case "duration":
    case "size":
      return (entry.type === "duration" ? duration : size).check(
        z.refine((amount) => isInRange(entry, amount), `must be from ${entry.min} to ${entry.max}`),
      );
    case "dimensions":
      return z
        .pipe(text(), z.transform(parseDimensions))
        .check(z.refine(Boolean, { error: 'must be columns and rows, such as "120x40"', abort: true }))
        .check(withinLimits(entry));
    case "text":
      return text().check(withinLimits(entry));
    case "choice":
      return z.enum(entry.choices, `must be ${quotedChoices(entry.choices)}`);
    case "list":
      return z.array(text(), 'must be a list, such as ["a", "b"]').check(withinLimits(entry));
    case "map":
      return z.record(z.string(), z.string("must be text in quotes"), "must be a table").check(withinLimits(entry));
  }
}

function settingSchema(entry: Entry): z.ZodMiniType {
  const plain = plainSchema(entry);
  const value = entry.or ? z.union([plain, z.literal(entry.or)], problemWith(entry, Number.NaN)) : plain;
  return z.optional(value).check(z.describe(entry.setting?.description ?? ""));
}

export function settingsShape<Place extends "file" | "mcp">(place: Place): Shape<Place> {
  return Object.fromEntries(settingsOf(place).map((entry) => [entry.name, settingSchema(entry)])) as Shape<Place>;
}
