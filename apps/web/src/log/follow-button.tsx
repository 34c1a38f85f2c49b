import { Icon } from "../parts/icon.js";

export function FollowButton({ following, onFollow }: { following: boolean; onFollow: (following: boolean) => void }) {
  return (
    <button type="button" class="button plain" aria-pressed={following} onClick={() => onFollow(!following)}>
      <Icon name="follow" /> <span class="log-label">Follow</span>
    </button>
  );
}
