import type { VNode } from "preact";

interface Props {
  label: string;
  /** From 0 to 1, if it is known. */
  done?: number;
  onCancel: () => void;
}

export function Progress({ label, done, onCancel }: Props): VNode {
  return (
    <div class="progress row">
      <span>{label}</span>
      {done === undefined ? (
        <progress aria-label={label} />
      ) : (
        <progress aria-label={label} value={done} />
      )}
      <button type="button" onClick={onCancel}>
        Cancel
      </button>
    </div>
  );
}
