// The shape of a job's options in a request, from the table of options. The monitor checks their limits.
import { ENTRIES, type Entry } from "@lifesign/internal/job-options/entries";
import type { ValueSchema } from "@lifesign/internal/job-options/schema-types";
import type { FieldsOf, Table, TopKey } from "@lifesign/internal/job-options/types";
import * as z from "zod/mini";

interface Measures {
  duration: z.ZodMiniInt;
  size: z.ZodMiniInt;
  dimensions: z.ZodMiniObject<{ columns: z.ZodMiniInt; rows: z.ZodMiniInt }, z.core.$strict>;
}

type Value<Option> = ValueSchema<Option, Measures>;

type Field<Option> = Option extends { required: true } ? Value<Option> : z.ZodMiniOptional<Value<Option>>;

// `& {}` makes the published declarations spell a type out, in place of naming one that is private.
type Group<Fields> = { -readonly [Key in keyof Fields]: Field<Fields[Key]> } & {};

type Shape = {
  -readonly [Key in keyof Table as Table[Key] extends { api: false }
    ? never
    : TopKey<Key>]: TopKey<Key> extends keyof Table
    ? Field<Table[Key]>
    : z.ZodMiniOptional<z.ZodMiniObject<Group<FieldsOf<TopKey<Key>>>, z.core.$strict>>;
};

function plainSchema(entry: Entry): z.ZodMiniType {
  switch (entry.type) {
    case "boolean":
      return z.boolean();
    case "integer":
    case "duration":
    case "size":
      return z.int();
    case "dimensions":
      return z.strictObject({ columns: z.int(), rows: z.int() });
    case "text":
      return z.string();
    case "choice":
      return z.enum(entry.choices);
    case "list":
      return z.array(z.string());
    case "map":
      return z.record(z.string(), z.string());
  }
}

function fieldSchema(entry: Entry): z.ZodMiniType {
  const value = entry.or ? z.union([plainSchema(entry), z.literal(entry.or)]) : plainSchema(entry);
  return entry.required ? value : z.optional(value);
}

type Overridden<Own> = { [Key in keyof Shape]: Key extends keyof Own ? Own[Key] : Shape[Key] } & {};

/** `own` has the fields that a request takes otherwise than the library does. */
export function jobOptionsShape<Own extends z.core.$ZodShape>(own: Own): Overridden<Own> {
  const entries = ENTRIES.filter(({ api }) => api !== false);
  const groupSchema = (group: string) => {
    const fields = entries.filter(({ top }) => top === group).map((entry) => [entry.field, fieldSchema(entry)]);
    return z.optional(z.strictObject(Object.fromEntries(fields)));
  };
  const fields = entries.map((entry) => [entry.top, entry.field ? groupSchema(entry.top) : fieldSchema(entry)]);
  return { ...Object.fromEntries(fields), ...own };
}
