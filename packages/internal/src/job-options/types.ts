// The types that follow from the table. No package may export them, because this package is not published. A package
// writes its public interface out, with its documentation, and holds it to the table with `Agree`.
import type { Layer } from "./option.js";
import type { JOB_OPTIONS } from "./table.js";

export type Table = typeof JOB_OPTIONS;

/** `ready` for `ready.port`, and `queue` for `queue`. */
export type TopKey<Key> = Key extends `${infer Group}.${string}` ? Group : Key;

/** The entries of a group, by their fields' names. */
export type FieldsOf<Group> = {
  [Key in keyof Table as Key extends `${Group & string}.${infer Field}` ? Field : never]: Table[Key];
};

type PlainValue<Option> = Option extends { choices: readonly (infer Choice)[] }
  ? Choice
  : Option extends { type: infer Type extends keyof PlainValues }
    ? PlainValues[Type]
    : never;

interface PlainValues {
  boolean: boolean;
  integer: number;
  duration: number;
  size: number;
  dimensions: { columns: number; rows: number };
  text: string;
  list: readonly string[];
  map: Record<string, string>;
}

type Value<Option> =
  | PlainValue<Option>
  | (Option extends { or: infer Word } ? Word : never)
  | (Option extends { nullable: true } ? null : never);

type Group<Fields> = {
  [Field in keyof Fields as Fields[Field] extends { required: true } ? Field : never]: Value<Fields[Field]>;
} & { [Field in keyof Fields]?: Value<Fields[Field]> };

/** The options of these layers, as the library takes them. */
export type OptionsOf<Layers extends Layer = Layer> = {
  -readonly [Key in keyof Table as Table[Key]["layer"] extends Layers
    ? TopKey<Key>
    : never]?: Key extends `${infer Name}.${string}` ? Group<FieldsOf<Name>> : Value<Table[Key]>;
};

type Defaults<Entries> = {
  -readonly [Key in keyof Entries as Entries[Key] extends { default: unknown } ? Key : never]: number;
};

/** The options of a layer once they have been checked, with their defaults filled in. */
export type CheckedOptions<Chosen extends Layer> = {
  [Key in keyof OptionsOf<Chosen>]: OptionsOf<Chosen>[Key] & Defaults<FieldsOf<Key>>;
} & Pick<Defaults<Table>, keyof Defaults<Table> & keyof OptionsOf<Chosen>>;

type DeepRequired<Options> = { [Key in keyof Options]-?: Required<Options[Key]> };

/** The keys that two types of options do not share, or to which they give different types. */
export type Disagreement<A, B> = {
  [Key in keyof A | keyof B]-?: Key extends keyof A & keyof B
    ? [DeepRequired<A>[Key], DeepRequired<B>[Key]] extends [DeepRequired<B>[Key], DeepRequired<A>[Key]]
      ? never
      : Key
    : Key;
}[keyof A | keyof B];

/** `Agree<Disagreement<A, B>>` fails to compile, and names the keys, unless A and B are the same options. */
export type Agree<Keys extends never> = Keys;
