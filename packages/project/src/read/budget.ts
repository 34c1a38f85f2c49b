import { invalidAt } from "../errors.js";

const MB = 1024 * 1024;
const MAX_READ = 16 * MB;
const MAX_PASSED = 64 * MB;
const MAX_VARIABLES = 500_000;

/** Bounds the work on one project's variables. Small files can ask for gigabytes, by references and by many services. */
export class Budget {
  #read = 0;
  #passed = 0;
  #variables = 0;

  constructor(private readonly file: string) {}

  /** Counts the text of a .env file, or of a value whose references have been filled in. */
  read(text: string): void {
    this.#read += text.length;
    if (this.#read > MAX_READ)
      throw invalidAt(this.file, undefined, "its .env files and the values that they make come to more than 16 MB");
  }

  /** Counts the variables that one service gets. */
  pass(variables: ReadonlyMap<string, string>): void {
    this.#variables += variables.size;
    for (const [name, value] of variables) this.#passed += name.length + value.length;
    this.#refusePast(this.#variables, this.#passed);
  }

  /** Refuses what `pass` would in the end, before the variables have been copied for each service. */
  foresee(variables: number): void {
    this.#refusePast(variables, 0);
  }

  #refusePast(variables: number, length: number): void {
    if (variables <= MAX_VARIABLES && length <= MAX_PASSED) return;
    const limit = variables > MAX_VARIABLES ? "500,000 variables" : "64 MB of variables";
    throw invalidAt(
      this.file,
      undefined,
      `its services together get more than ${limit}. Give each only those that it needs`,
    );
  }
}
