// What comes first: how the file was read, the summary, and the download.
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Notice } from "#full";
import { count, percent } from "../shell/format";
import { Chooser } from "./chooser";
import { KnownLabels } from "./known";
import { MethodField, MethodOptions } from "./method";
import "./outcome.css";
import { applySettings } from "./open";
import { ReadingChoices } from "./reading";
import { save } from "./save";
import { attempt, type Result, wanted } from "./session";

function Notices({ notices }: { notices: Notice[] }): VNode | null {
  if (notices.length === 0) return null;
  return (
    <ul class="notices">
      {notices.map(({ text }) => (
        <li key={text}>{text}</li>
      ))}
    </ul>
  );
}

export function HowRead({ result }: { result: Result }): VNode {
  const [source, { reading }] = [wanted(result), result.summary];
  const failed = source !== result.source && attempt.value?.error ? attempt.value : undefined;
  return (
    <section aria-label="How the file was read">
      <details class="reading">
        <summary>
          {reading.description} <span class="link">Change</span>
        </summary>
        <ReadingChoices
          source={source}
          preview={failed ? failed.preview : reading.preview}
          reading={failed ? undefined : reading}
        />
      </details>
      <Notices notices={reading.notices} />
    </section>
  );
}

export function Outcome({ result }: { result: Result }): VNode {
  const [source, { summary }] = [wanted(result), result];
  const [tuning, setTuning] = useState(false);
  // What is saved during a run would not be what the user last asked for.
  const busy = attempt.value !== null && !attempt.value.error;
  const figures = [
    [count(summary.tasks - summary.unanswered), "tasks labelled"],
    [count(summary.changed), "changed from the vote"],
    [count(summary.expected_wrong), "expected to be wrong"],
    ...(summary.error === null ? [] : [[percent(summary.error), "error on known labels"]]),
  ];
  return (
    <div class="outcome">
      <section class="summary" aria-label="Summary">
        <dl class="totals">
          {figures.map(([figure, name]) => (
            <div key={name}>
              <dt>{name}</dt>
              <dd>{figure}</dd>
            </div>
          ))}
        </dl>
        <p role="status">{summary.text}</p>
        <Notices notices={summary.cautions} />
        <div class="row downloads">
          <button
            type="button"
            class="primary"
            disabled={busy}
            onClick={() => save(result, "labels.csv", (api) => api.labelsCsv())}
          >
            Download labels
          </button>
          <button
            type="button"
            class="quiet"
            disabled={busy}
            onClick={() => save(result, "settings.json", (api) => api.settingsJson())}
          >
            Download settings
          </button>
        </div>
        <p class="help">{summary.model}</p>
      </section>
      <section class="fit" aria-label="The fit">
        <MethodField source={source} tuning={tuning} onTune={setTuning} />
        <KnownLabels source={source} />
        <div class="known">
          <span>Saved settings</span>
          <Chooser
            title="Load"
            label="Load saved settings"
            onChoose={([file]) => applySettings(source, file)}
          />
        </div>
      </section>
      {tuning && <MethodOptions source={source} classes={summary.classes} />}
    </div>
  );
}
