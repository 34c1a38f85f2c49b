import { Icon } from "../parts/icon.js";
import { count } from "../words/text.js";
import type { LogSearch } from "./log-search.js";

interface Props {
  search: LogSearch;
  onlyMatches: boolean;
  onOnlyMatches: (only: boolean) => void;
}

function resultText({ match, count: total, problem }: LogSearch): string {
  if (problem) return "The search failed";
  if (total === undefined) return "Searching…";
  if (!match) return count(total, "matching line");
  return `${match.number.toLocaleString("en")} of ${Math.max(total, match.number).toLocaleString("en")}`;
}

export function MatchControls({ search, onlyMatches, onOnlyMatches }: Props) {
  return (
    <div class="log-matches">
      <output title={search.problem}>{resultText(search)}</output>
      <button type="button" class="button plain" aria-label="Previous match" onClick={() => search.step(true)}>
        <Icon name="up" />
      </button>
      <button type="button" class="button plain" aria-label="Next match" onClick={() => search.step(false)}>
        <Icon name="down" />
      </button>
      <button type="button" class="button plain" aria-pressed={onlyMatches} onClick={() => onOnlyMatches(!onlyMatches)}>
        <Icon name="filter" /> Only matches
      </button>
    </div>
  );
}
