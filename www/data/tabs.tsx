import { signal } from "@preact/signals";
import type { VNode } from "preact";
import type { Result } from "./session";
import { Accuracy } from "./study/accuracy";
import { Agreement } from "./study/agreement";
import { Compare } from "./study/compare";
import { Forecast } from "./study/forecast";
import { Pictures } from "./study/pictures";
import { Theory } from "./study/theory";
import "./study/study.css";
import { Tasks } from "./tasks";
import { Workers } from "./workers";

const TABLES = { Tasks, Workers };
const STUDIES = { Pictures, Agreement, Accuracy, Compare, Forecast, Theory };
const PANELS = { ...TABLES, ...STUDIES };
const TABS = Object.keys(PANELS) as (keyof typeof PANELS)[];

const shown = signal<keyof typeof PANELS>("Tasks");

function step(event: KeyboardEvent): void {
  const at = TABS.indexOf(shown.value);
  const places: Record<string, number> = {
    ArrowLeft: at - 1,
    ArrowRight: (at + 1) % TABS.length,
    Home: 0,
    End: -1,
  };
  const next = TABS.at(places[event.key] ?? TABS.length);
  if (!next) return;
  event.preventDefault();
  shown.value = next;
  document.getElementById(`tab-${next}`)?.focus();
}

export function Tabs({ result }: { result: Result }): VNode {
  const [title, Panel] = [shown.value, PANELS[shown.value]];
  return (
    <section aria-label="Details">
      <div class="tabs" role="tablist" onKeyDown={step}>
        {TABS.map((tab) => (
          <button
            key={tab}
            id={`tab-${tab}`}
            type="button"
            role="tab"
            aria-selected={tab === title}
            aria-controls="data-panel"
            tabIndex={tab === title ? 0 : -1}
            onClick={() => {
              shown.value = tab;
            }}
          >
            {tab}
          </button>
        ))}
      </div>
      <div
        id="data-panel"
        role="tabpanel"
        class={title in STUDIES ? "study" : undefined}
        aria-labelledby={`tab-${title}`}
      >
        <Panel key={result.id} result={result} source={result.source} summary={result.summary} />
      </div>
    </section>
  );
}
