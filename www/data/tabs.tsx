import { signal } from "@preact/signals";
import type { VNode } from "preact";
import type { Result } from "./session";
import { studyTabs } from "./study/tabs";
import { Tasks } from "./tasks";
import { Workers } from "./workers";

interface Tab {
  id: string;
  title: string;
  Panel: (props: { result: Result } & Pick<Result, "source" | "summary">) => VNode;
}

const TABS: [Tab, ...Tab[]] = [
  { id: "tasks", title: "Tasks", Panel: Tasks },
  { id: "workers", title: "Workers", Panel: Workers },
  ...studyTabs,
];

const shown = signal<Tab>(TABS[0]);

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
  document.getElementById(`tab-${next.id}`)?.focus();
}

export function Tabs({ result }: { result: Result }): VNode {
  const { id, Panel } = shown.value;
  return (
    <section aria-label="Details">
      <div class="tabs" role="tablist" onKeyDown={step}>
        {TABS.map((tab) => (
          <button
            key={tab.id}
            id={`tab-${tab.id}`}
            type="button"
            role="tab"
            aria-selected={tab.id === id}
            aria-controls="data-panel"
            tabIndex={tab.id === id ? 0 : -1}
            onClick={() => {
              shown.value = tab;
            }}
          >
            {tab.title}
          </button>
        ))}
      </div>
      <div id="data-panel" role="tabpanel" aria-labelledby={`tab-${id}`}>
        <Panel key={result.id} result={result} source={result.source} summary={result.summary} />
      </div>
    </section>
  );
}
