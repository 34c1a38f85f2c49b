/** @import { Lifesign } from "./installed.js" */

/** The rows of a help page, each with its heading. Examples are not among them. @param {string} help */
function rowsOf(help) {
  const sections = (help.split("\nExamples:")[0] ?? "").split("\n\n").filter((section) => /^.*:\n {2}\S/.test(section));
  return sections.flatMap((section) => {
    const [heading = "", ...rows] = section.trimEnd().split(/\n {2}(?=\S)/);
    return rows.map((row) => {
      const [term = "", ...words] = row.split(/\s{2,}/);
      return { heading, term, description: words.join(" ") };
    });
  });
}

/** @param {Lifesign} lifesign @param {string[]} path @returns {string[]} */
function describe(lifesign, path) {
  const help = lifesign.run(...path, "--help");
  const rows = rowsOf(help).filter(({ term }) => term !== "help" && term !== "-h, --help");
  const takes = rows.filter(({ heading, term }) => heading === "Arguments:" || term.startsWith("-"));
  const lines = takes.map(({ term, description }) =>
    [`  ${term}`, ...(description.match(/\((choices|default): [^)]*\)/g) ?? [])].join(" "),
  );
  const subcommands = rows.filter((row) => !takes.includes(row)).map(({ term }) => term.split(" ")[0] ?? "");
  return [
    [help.split("\n")[0]?.replace("Usage: ", ""), ...lines.sort()].join("\n"),
    ...subcommands.sort().flatMap((name) => describe(lifesign, [...path, name])),
  ];
}

/** Each command with its arguments, flags, choices and defaults, without their wording. @param {Lifesign} lifesign */
export const commandReport = (lifesign) => `${describe(lifesign, []).join("\n\n")}\n`;
