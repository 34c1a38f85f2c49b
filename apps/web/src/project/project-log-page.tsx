import { projectName } from "@lifesign/format";
import { useMemo, useState } from "preact/hooks";
import { Link, TO_LIST, toSession } from "../app/route.js";
import { FollowButton } from "../log/follow-button.js";
import { LogGap, LogLine } from "../log/log-line.js";
import { LogView } from "../log/log-view.js";
import { NAMED_COLOURS } from "../log/palette.js";
import { useSearchText } from "../log/use-search-text.js";
import { Icon } from "../parts/icon.js";
import { SearchBox } from "../parts/search-box.js";
import { count } from "../words/text.js";
import { LINES_OF_EACH_JOB, type MergedRow, useMergedLog } from "./use-merged-log.js";

const { cyan, magenta, green, yellow, blue, brightRed } = NAMED_COLOURS;
const COLOURS = [cyan, magenta, green, yellow, blue, brightRed];
const MAX_NAME_COLUMNS = 18;
const PHASES = { loading: "Loading…", live: "Streaming", dropped: "Stale: newer output may be missing" };

interface RowProps {
  row: MergedRow;
  colourOf: (name: string) => string | undefined;
  find: string | undefined;
  pattern: RegExp | undefined;
}

function Row({ row, colourOf, find, pattern }: RowProps) {
  if (row.type === "incomplete") return <p class="log-gap attention">Some output may be missing: {row.why}.</p>;
  if (row.type === "gap") return <LogGap bytes={row.bytes} of={row.name} />;
  if (row.type === "ended") return <p class="log-gap ended">{`${row.name} ended: ${row.status}`}</p>;
  return (
    <LogLine line={row} pattern={pattern} timed>
      <span class="log-name" style={{ color: colourOf(row.name) }}>
        <Link to={{ ...toSession(row.sessionId), tab: "log", find }}>{row.name}</Link>
      </span>
    </LogLine>
  );
}

/** The output of all of a project's jobs, merged by time. */
export function ProjectLogPage({ project, stale }: { project: string; stale: boolean }) {
  const { typed, setTyped, find, pattern } = useSearchText();
  const { rows, names, trimmed, problem, ...log } = useMergedLog(project, find);
  const [following, setFollowing] = useState(true);
  const [hidden, setHidden] = useState<readonly string[]>([]);
  const phase = stale && log.phase === "live" ? "dropped" : log.phase;

  const colourOf = (name: string) => COLOURS[names.indexOf(name) % COLOURS.length];
  const toggle = (name: string) =>
    setHidden(hidden.includes(name) ? hidden.filter((other) => other !== name) : [...hidden, name]);
  const elements = useMemo(
    () =>
      rows
        .filter((row) => !("name" in row && hidden.includes(row.name)))
        .map((row) => <Row key={row.key} row={row} colourOf={colourOf} find={find} pattern={pattern} />),
    [rows, hidden, find, pattern],
  );
  const noun = find ? "matching line" : "line";
  const extent = trimmed
    ? `The latest ${count(rows.length, noun)}`
    : `Begins with up to ${count(LINES_OF_EACH_JOB, noun)} of each job`;
  const nameColumns = Math.min(Math.max(0, ...names.map(({ length }) => length)), MAX_NAME_COLUMNS);

  return (
    <>
      <Link to={TO_LIST} class="back">
        <Icon name="back" /> Sessions
      </Link>
      <div class="verdict verdict-head">
        <h1>
          {projectName(project)} <span class="quiet">log</span>
        </h1>
        {project !== projectName(project) && <code>{project}</code>}
      </div>
      <section class="log card dark merged" aria-label="Merged log" style={{ "--name-width": `${nameColumns}ch` }}>
        <div class="log-bar">
          <SearchBox label="Search all logs" value={typed} onChange={setTyped} />
          <FollowButton following={following} onFollow={setFollowing} />
        </div>
        {names.length > 1 && (
          <fieldset class="log-bar log-names" aria-label="Jobs to show">
            {names.map((name) => (
              <button
                key={name}
                type="button"
                class="button plain"
                aria-pressed={!hidden.includes(name)}
                onClick={() => toggle(name)}
              >
                <span style={{ color: colourOf(name) }}>
                  <Icon name={hidden.includes(name) ? "ring" : "dot"} />
                </span>
                {name}
              </button>
            ))}
          </fieldset>
        )}
        <LogView
          label="Output"
          empty={
            rows.length === 0 &&
            phase === "live" &&
            (find ? "No line matches." : "No job of this project has any output.")
          }
          following={following}
          onFollow={setFollowing}
        >
          {elements}
        </LogView>
        <div class="log-foot">
          <span>{extent}. A name leads to its whole log.</span>{" "}
          <span class={phase === "dropped" ? "attention" : undefined}>{problem ?? PHASES[phase]}</span>
        </div>
      </section>
    </>
  );
}
