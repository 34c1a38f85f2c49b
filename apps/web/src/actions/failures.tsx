import { Icon } from "../parts/icon.js";

export interface Failure {
  key: string;
  title: string;
  detail: string;
}

/** The messages of failed actions. Each stays until it is dismissed or its action is tried again. */
export function Failures({ failures, onDismiss }: { failures: readonly Failure[]; onDismiss: (key: string) => void }) {
  return (
    <div class="failures">
      {failures.map(({ key, title, detail }) => (
        <div key={key} class="failure card" role="alert">
          <Icon name="failure" />
          <p>
            <strong>{title}</strong> {detail}
          </p>
          <button type="button" class="button plain" aria-label="Dismiss" onClick={() => onDismiss(key)}>
            <Icon name="close" />
          </button>
        </div>
      ))}
    </div>
  );
}
