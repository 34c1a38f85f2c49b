// The fuzzing harnesses, each with the program that it is linked to and the valid inputs from which it starts.
import { join } from "node:path";
import { programsOf } from "../programs.js";

/**
 * @typedef {object} Harness
 * @property {string} name Its C file in this folder, without the ending.
 * @property {import("../programs.js").Program} program
 * @property {string} [includes] A source of the program that the harness includes, and that is therefore not linked.
 * @property {string[]} [replaces] Functions of the program for which it has its own.
 * @property {string[]} seeds As Latin-1.
 */

/** @param {string} folder */
const programIn = (folder) =>
  /** @type {Harness["program"]} */ (programsOf(join(import.meta.dirname, "../../..", folder), "linux")[0]);
const keeper = programIn("packages/supervisor");

/** In the order of `enum action` in keeper-socket.c. */
const ACTIONS = "connect prove message bytes large read hang-up writes floods reads wait".split(" ");

/** A script for keeper-socket.c, from steps of the form "CALLER ACTION [BYTES]". @param {string[]} steps */
function script(...steps) {
  const encoded = steps.map((step) => {
    const [caller, action = "", bytes = ""] = step.split(" ");
    return String.fromCharCode(Number(caller) * 16 + ACTIONS.indexOf(action), bytes.length) + bytes;
  });
  return encoded.join("");
}

const attach = script("0 connect", "0 prove", "0 message \x02", "1 connect", "1 message \x02");
const SCRIPTS = [
  script("0 message \x03\x03line\n", "0 reads", "0 message \x05\x50\0\x10\0", "1 bytes \x03\x02\0\0\0\0x", "1 read"),
  script(
    "0 writes \x1b[6n\x1b[c\x1b]11;?\x07",
    "0 message \x06\x1b[1;1R",
    "0 message \x06\x1b[?997;1n",
    "0 wait",
    "0 wait",
  ),
  script("0 floods 1234567", "0 floods", "0 message \x05\x09\0\x09\0", ...Array(9).fill("0 read"), "1 hang-up"),
  script("2 connect", "2 prove", "2 large", "0 large 12", "0 message \x04", "2 hang-up", "0 reads"),
];

const PAYLOAD = String.raw`{"session_id":"s1", "tool_input":{"a":["}\""]}, "event":"Pre", "tool":"Bash", "n":-1.5e3}`;

/** @type {Harness[]} */
export const HARNESSES = [
  {
    name: "keeper-files",
    program: keeper,
    includes: "shared/launch.c",
    seeds: [
      ["/work", "2", "sh", "-c", "A=1", ""].join("\0"),
      "stop 0000005000\n",
      ...[
        "tty=80x24 umask=022 nice=-5",
        "stdin=1 limit.nofile=64:unlimited",
        "input=f stop.signal=2 stop.scope=main",
      ].map((options) => `keeper 2 /job 0 5000 65536 1 none ${options}`.replaceAll(" ", "\0")),
    ],
  },
  {
    name: "keeper-screen",
    program: keeper,
    seeds: [
      "\x08\x04text\r\n\t\b\xe4\xb8\xad\xcc\x81\x1b[2;3H\x1b[2;4r\x1b[?6;7;25;1002;1049h\x1b7\x1bM\x1b8\x1b[5b\x1b[2J\x1b[!p",
      "\xff\xff\x1b[1;4:0;38;2;1;2;3;48:5:9m\x1b[>5u\x1b[=3;2u\x1b[<u\x1b[>4;2m\x1b[3 q\x1b(0\x1b[6n\x1bP$qm\x1b\\\x1bc",
    ],
  },
  {
    name: "keeper-socket",
    program: keeper,
    replaces: ["monotonic_ms"],
    seeds: ["\0", "\x01"].flatMap((kind) => SCRIPTS.map((steps) => kind + attach + steps)),
  },
  {
    name: "hook",
    program: programIn("apps/cli"),
    includes: "shared/main.c",
    replaces: ["payload_read", "payload_put_back"],
    seeds: [
      `session_id event tool n\nevent\nPre Post\ntool\nAsk\ns1 s2\n{}\n\0${PAYLOAD}`,
      `session_id\n\nPreToolUse\n\n\n\n{}\n\0${PAYLOAD}`,
    ],
  },
];
