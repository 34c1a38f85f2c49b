// The type of the zod schema for an option's value, for the packages that derive schemas from the table.
// `& {}` makes their published declarations spell a type out, in place of naming one from this private package.
import type * as z from "zod/mini";

type Text = z.ZodMiniString<string>;

interface Common {
  boolean: z.ZodMiniBoolean<boolean>;
  integer: z.ZodMiniInt;
  text: Text;
  list: z.ZodMiniArray<Text>;
  map: z.ZodMiniRecord<Text, Text>;
}

/** The types that are numbers in JSON, and text such as "10m" in a file. */
type Measures = Record<"duration" | "size" | "dimensions", unknown>;

type Plain<Option, Schemas> = Option extends { choices: readonly (infer Choice extends string)[] }
  ? z.ZodMiniEnum<{ [Each in Choice]: Each } & {}>
  : Option extends { type: infer Type extends keyof Schemas }
    ? Schemas[Type]
    : never;

export type ValueSchema<Option, Own extends Measures> = Option extends { or: infer Word extends string }
  ? z.ZodMiniUnion<readonly [Extract<Plain<Option, Common & Own>, z.core.SomeType>, z.ZodMiniLiteral<Word>]>
  : Extract<Plain<Option, Common & Own>, z.core.SomeType>;
