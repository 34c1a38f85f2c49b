import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { setUp } from "./fixtures.js";

const WEB = '[services.web]\ncommand = "serve"\n';
const TOML = `# The shop
env = { MODE = "dev" }

[services.web]
command = "serve --port $PORT"
cwd = "site"
envFile = "web.env"
env = { PORT = 3000, URL = "\${HOST}:\${PORT}" }
dependsOn = "db"
readyHttp = "http://localhost:3000"
readyTimeout = "2m"
restart = "on-failure"
maxRestarts = 3
maxMemory = "1GB"

[services.db]
command = ["redis-server", "--save", ""]
`;

const SAVINGS = {
  plainly: (text) => text,
  "with a BOM and CRLF": (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`,
  "as UTF-16": (text) => Buffer.from(`\ufeff${text}`, "utf16le"),
  "with CR and no last newline": (text) => text.trimEnd().replaceAll("\n", "\r"),
};

test.for(Object.keys(SAVINGS))("files that were saved %s read the same", async (saving) => {
  const files = {
    "lifesign.toml": TOML,
    ".env": "HOST=café\nMODE=lost\n",
    "web.env": 'KEY="a\nb"\nPORT=1\n',
    "Procfile.dev": "# Two\nweb: serve a:b # note\n\n  worker :work\n",
  };
  const { folder, read } = setUp(
    Object.fromEntries(Object.entries(files).map(([name, text]) => [name, SAVINGS[saving](text)])),
  );
  const [db, web] = (await read()).services;
  expect(db).toMatchObject({
    name: "db",
    options: { command: ["redis-server", "--save", ""], shell: false, cwd: folder },
  });
  expect(web).toEqual({
    ...{ name: "web", dependsOn: ["db"], after: [] },
    variables: { HOST: "café", MODE: "dev", KEY: "a\nb", PORT: "3000", URL: "café:3000" },
    options: {
      ...{ command: ["serve --port $PORT"], shell: true, cwd: join(folder, "site"), maxMemoryBytes: 2 ** 30 },
      ready: { http: "http://localhost:3000", timeoutMs: 120_000 },
      restart: { policy: "on-failure", max: 3 },
    },
  });
  const { services } = await read("Procfile.dev");
  expect(
    services.map(({ name, options, variables }) => [name, ...options.command, variables.PORT, variables.HOST]),
  ).toEqual([
    ["web", "serve a:b # note", "5000", "café"],
    ["worker", "work", "5100", "café"],
  ]);
});

test.for([
  ["export A=1", "1"],
  ["  A = two words  # a comment", "two words"],
  ["A=p#ss$word=", "p#ss$word="],
  ["A=", ""],
  ["A= # nothing", ""],
  ["A=1\nA=2", "2"],
  [String.raw`A="a\n\"b\" \\ \d # c" # d`, 'a\n"b" \\ \\d # c'],
  ["A='${B} \\n'", "${B} \\n"],
  ['B=x\nA="${B} \\${B} $${B} ${C:-y}"', "x ${B} ${B} y"],
  ["A=${LANG}", "C.UTF-8"],
  ['A=`it\'s "so"`', 'it\'s "so"'],
])("the .env text %j sets A to %j", async ([text, value]) => {
  const { read } = setUp({ "lifesign.toml": WEB, ".env": text });
  expect((await read()).services[0].variables.A).toBe(value);
});

test("any value survives double quotes in a .env file", async () => {
  const { read, write } = setUp({ "lifesign.toml": WEB });
  const value = fc.string({ unit: fc.constantFrom(..."a\\\"'`$#{}= \n\rnté") });
  const survives = fc.asyncProperty(value, async (A) => {
    write({ ".env": `A="${A.replace(/[\\"$]/g, "\\$&").replaceAll("\r", "\\r")}"\nB=1` });
    expect((await read()).services[0].variables).toEqual({ A, B: "1" });
  });
  await fc.assert(survives, { seed: 1 });
});

const doubling = `A=hunter2\n${"A=${A}${A}\n".repeat(60)}`;

test.for([
  [".env", "A=1\nhunter2\nB=2", "line 2: it is not NAME=value"],
  [".env", "A: hunter2=", "line 1: it is not NAME=value"],
  [".env", 'A="x\ny"\nB="hunter2\nC=1', 'line 3: B has no closing "'],
  [".env", 'A="hunter2\nB="x"', "line 1: A goes on after its closing"],
  [".env", "A=“hunter2”", "line 1: A is in curly quotes"],
  [".env", "A=hunter2${constructor}", "line 1: A uses ${constructor}, which is not set"],
  [".env", "A=hunter2${", "line 1: A has a ${ that is not"],
  [".env", Buffer.from("# é\nA=hunter2é", "latin1"), "line 2: A holds bytes that are not UTF-8"],
  [".env", doubling, "A is larger than 128 kB"],
  ["Procfile", "web: a\nworker work", "line 2: it is not NAME: COMMAND"],
  ["Procfile", "web: a\nweb: b", "line 2: web is defined twice"],
  ["Procfile", "web:", "line 1: web has no command"],
  ["Procfile", "web: a \\\n  b", "line 1: web ends in a backslash"],
  ["Procfile", "# nothing", "it has no services"],
  ["lifesign.toml", "", "services is missing"],
  ["lifesign.toml", `${WEB}env = { A = hunter2 }`, "line 3: "],
  ["lifesign.toml", '[services.web]\ncmd = "a"', "line 2: services.web.cmd is not a setting. Did you mean command?"],
  ["Procfile", "web: npm\u00a0start", "line 1: web has a no-break space after its program"],
  ["lifesign.toml", '[services.web]\ncommand =\u00a0"a"', "line 2: invalid value. The line has a no-break space."],
  ["lifesign.toml", "[services.web]\ncommand = “a”", "line 2: invalid value. The line has curly quotes."],
  ["lifesign.toml", '```toml\n[services.web]\ncommand = "a"\n```', "Remove the code fence."],
  ["lifesign.toml", "[services.web]\ncommand = npm start", "line 2: invalid value. Text goes in quotes."],
  ["lifesign.toml", '[service.web]\ncommand = "a"', "line 1: service is not a setting. Did you mean services?"],
  [
    "lifesign.toml",
    '[services.web]\ncomand = "a"',
    "line 2: services.web.comand is not a setting. Did you mean command?",
  ],
  [
    "lifesign.toml",
    `${WEB}ready_port = 1`,
    "line 3: services.web.ready_port is not a setting. Did you mean readyPort?",
  ],
  ["lifesign.toml", `${WEB}[services.db]\ncwd = "a"`, "line 3: services.db.command is missing"],
  [
    "lifesign.toml",
    '[services.a]\ncommand = """\ngrace = 1\n"""\ngrace = 5',
    "line 5: services.a.grace must be a duration",
  ],
  ["lifesign.toml", `${WEB}maxLog = "1kB"`, "line 3: services.web.maxLog must be from 64kB to 64GB"],
  ["lifesign.toml", `${WEB}readyLog = "("`, "readyLog must be a JavaScript regular expression"],
  ["lifesign.toml", `${WEB}readyPort = "80"`, "readyPort must be a whole number from 1 to 65535, without quotes"],
  ["lifesign.toml", `${WEB}maxRestarts = 3`, "line 3: services.web.maxRestarts needs restart"],
  ["lifesign.toml", `${WEB}env.A = 1.10`, "line 3: services.web.env.A must be text in quotes"],
  ["lifesign.toml", `${WEB}env.A = "\${B}"`, "line 3: services.web.env.A uses ${B}"],
  ["lifesign.toml", `${WEB}envFile = "gone.env"`, "gone.env (ENOENT)"],
  ["lifesign.toml", '[services."a b"]\ncommand = "a"', "line 1: services.a b must be up to 64 letters"],
  [
    "lifesign.toml",
    `${WEB}dependsOn = ["wbe"]`,
    'line 3: services.web.dependsOn names "wbe", which is not a service. Did you mean web?',
  ],
  [
    "lifesign.toml",
    `${WEB}dependsOn = "db"\n[services.db]\ncommand = "a"\nafter = "web"`,
    "line 6: services.db.after makes a cycle: web -> db -> web",
  ],
  ["lifesign.toml", `${WEB}after = "db"\n[services.db]\ncommand = "a"\nreadyPort = 1`, "line 4: services.db is a step"],
])("mistake %# in %s is named with its place, and no value is quoted", async ([name, text, message]) => {
  const { read, folder } = setUp({ ...(name === ".env" && { "lifesign.toml": WEB }), [name]: text });
  const error = await read().catch((error) => error);
  expect(error).toMatchObject({ code: "INVALID_CONFIG", message: expect.stringContaining(message) });
  expect(error.message).toContain(folder);
  expect(error.message).not.toContain("hunter2");
});

test("the nearest file is found, but none above the git root, and a .env folder is passed over", async () => {
  const { read, folder } = setUp({
    "lifesign.toml": WEB,
    Procfile: "a: b",
    ".env/bin/python": "",
    "a/b/c": "",
    "repo/.git": "",
  });
  expect((await read("a/b")).file).toBe(join(folder, "lifesign.toml"));
  expect(() => read("repo")).toThrow(expect.objectContaining({ code: "NO_PROJECT_FILE" }));
});

const many = (count, line) => Array.from({ length: count }, (_, at) => line(at)).join("\n");
const LARGE = `A=${"x".repeat(100_000)}\n`;

test.for([
  [
    "one value repeats a reference",
    `${LARGE}B="${"$".concat("{A}\\n").repeat(6_000)}"`,
    1,
    "line 2: B is larger than 128 kB",
  ],
  ["many values share a reference", LARGE + many(6_000, (at) => `B${at}=\${A}`), 1, "more than 16 MB"],
  ["many services get many variables", many(50_000, (at) => `V${at}=1`), 500, "more than 500,000 variables"],
  ["many services get large variables", LARGE + many(9, (at) => `B${at}=\${A}`), 500, "more than 64 MB"],
])("variables that multiply are refused when %s", async ([, env, services, problem]) => {
  for (const files of [
    { Procfile: many(services, (at) => `s${at}: true`) },
    { "lifesign.toml": many(services, (at) => `[services.s${at}]\ncommand = "true"`) },
  ]) {
    const error = await setUp({ ...files, ".env": env })
      .read()
      .catch((error) => error);
    expect(error).toMatchObject({ code: "INVALID_CONFIG", message: expect.stringContaining(problem) });
  }
});
