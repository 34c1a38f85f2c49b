import { Icon } from "./icon.js";

interface Props {
  label: string;
  value: string;
  onChange: (value: string) => void;
  onEnter?: (backwards: boolean) => void;
}

/** A search field. A page has at most one, and `/` focuses it. */
export function SearchBox({ label, value, onChange, onEnter }: Props) {
  return (
    <label class="search">
      <Icon name="search" />
      <input
        type="search"
        aria-label={label}
        placeholder={label}
        value={value}
        maxLength={500}
        spellcheck={false}
        autocomplete="off"
        onInput={({ currentTarget }) => onChange(currentTarget.value)}
        onKeyDown={({ key, shiftKey, currentTarget }) => {
          if (key === "Enter") onEnter?.(shiftKey);
          if (key === "Escape" && !value) currentTarget.blur();
        }}
      />
      <kbd>/</kbd>
    </label>
  );
}
