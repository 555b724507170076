import type { VNode } from "preact";
import { Chooser } from "./chooser";
import { run } from "./session";
import type { Source } from "./source";

const USES = { truth: "to score against", gold: "to fit with" } as const;

/** The files of known labels. */
export function KnownLabels({ source }: { source: Source }): VNode {
  const row = (use: keyof typeof USES): VNode => {
    const file = source[use];
    return (
      <div class="known">
        <span>
          {USES[use]}
          {file && <span class="help">{file.name}</span>}
        </span>
        {file && (
          <button
            type="button"
            class="quiet"
            aria-label={`Remove the known labels ${USES[use]}`}
            onClick={() => run({ ...source, [use]: undefined })}
          >
            Remove
          </button>
        )}
        <Chooser
          title="Choose"
          label={`Choose known labels ${USES[use]}`}
          onChoose={([chosen]) => run({ ...source, [use]: chosen })}
        />
      </div>
    );
  };
  return (
    <fieldset class="stack">
      <legend>Known labels, as a file of task and label</legend>
      {row("truth")}
      {row("gold")}
    </fieldset>
  );
}
