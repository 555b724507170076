import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { WorkerKey, WorkerRow } from "#full";
import { Scroller } from "../controls/scroller";
import { useLatest } from "../engine/latest";
import { count, percent } from "../shell/format";
import { save } from "./save";
import { change, type Result, wanted } from "./session";
import { Bar, type Column, Flags, Lost, Table } from "./table";

const UNCHECKED = "No other answer or known label checks this worker.";

function interval({ low, high }: WorkerRow): string {
  return low === null || high === null ? "–" : `${count(100 * low)}–${count(100 * high)}%`;
}

const COLUMNS: Column<WorkerRow, WorkerKey>[] = [
  { title: "Worker", sort: "worker", cell: (row) => row.worker },
  {
    title: "Answers",
    sort: "answers",
    class: "figure wide-only",
    cell: (row) => count(row.answers),
  },
  {
    title: "Accuracy",
    sort: "accuracy",
    class: "figure",
    cell: ({ accuracy, low, high }) =>
      accuracy === null ? (
        <span title={UNCHECKED}>–</span>
      ) : (
        <>
          {percent(accuracy)}
          <Bar from={low ?? 0} to={high ?? 1} mark={accuracy} />
        </>
      ),
  },
  { title: "95% interval", class: "figure wide-only", cell: interval },
  { title: "Flag", sort: "flag", class: "remarks", cell: (row) => <Flags flags={row.flags} /> },
];

function Confusion({ result, row }: { result: Result; row: WorkerRow & { index: number } }): VNode {
  const { value: counts = [], error } = useLatest(`${row.index}`, () =>
    result.engine.call((api) => api.workerConfusion(row.index)),
  );
  if (error) return <Lost result={result} error={error} />;
  if (row.accuracy === null) return <p class="muted">{UNCHECKED}</p>;
  // Of many classes, a worker meets only some.
  const isMet = (at: number): boolean =>
    counts.length <= 10 ||
    counts.some((line, other) => Math.max(line[at] ?? 0, counts[at]?.[other] ?? 0) >= 0.5);
  const classes = result.summary.classes
    .map((name, at) => ({ name, at }))
    .filter(({ at }) => isMet(at));
  const largest = Math.max(1e-9, ...counts.map((line) => Math.max(...line)));
  return (
    <div class="opened">
      <Scroller class="scroll" label={`Confusion matrix of ${row.worker}`}>
        <table class="confusion">
          <thead>
            <tr>
              <td class="muted">true ↓ answered →</td>
              {classes.map(({ name }) => (
                <th key={name} scope="col">
                  {name}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {classes.map((truth) => (
              <tr key={truth.name}>
                <th scope="row">{truth.name}</th>
                {classes.map(({ name, at }) => {
                  const tasks = counts[truth.at]?.[at] ?? 0;
                  return (
                    <td key={name} style={{ "--share": tasks / largest }}>
                      {tasks.toFixed(1)}
                    </td>
                  );
                })}
              </tr>
            ))}
          </tbody>
        </table>
      </Scroller>
      <div class="stack">
        <p>
          {count(row.answers)} {row.answers === 1 ? "answer" : "answers"}, with an accuracy of{" "}
          {percent(row.accuracy)} (95% interval {interval(row)}).
        </p>
        <p class="help">
          The matrix counts tasks by their true class and this worker’s answer. The truth is
          inferred, so a task in doubt is shared among the rows.
        </p>
      </div>
    </div>
  );
}

export function Workers({ result }: { result: Result }): VNode {
  const [chosen, setChosen] = useState<ReadonlySet<string>>(new Set());
  const source = wanted(result);
  const without = source.options.without ?? [];
  const flagged =
    useLatest("", () => result.engine.call((api) => api.flaggedWorkers())).value ?? [];
  const toggle = (worker: string): void => {
    const next = new Set(chosen);
    if (!next.delete(worker)) next.add(worker);
    setChosen(next);
  };
  const choice: Column<WorkerRow, WorkerKey> = {
    title: "Leave out",
    class: "tick",
    cell: ({ worker }) => (
      <input
        type="checkbox"
        aria-label={`Leave out ${worker}`}
        checked={chosen.has(worker)}
        onChange={() => toggle(worker)}
      />
    ),
  };
  const actions = (
    <>
      {chosen.size > 0 ? (
        <button
          type="button"
          class="primary"
          onClick={() => change(source, { without: [...new Set([...without, ...chosen])] })}
        >
          Refit without {count(chosen.size)}
        </button>
      ) : (
        flagged.length > 0 && (
          <button type="button" onClick={() => setChosen(new Set(flagged))}>
            Tick the {count(flagged.length)} flagged
          </button>
        )
      )}
      {without.length > 0 && (
        <button type="button" onClick={() => change(source, { without: [] })}>
          Put back the {count(without.length)} left out
        </button>
      )}
      <button type="button" onClick={() => save(result, "workers.csv", (api) => api.workersCsv())}>
        Download workers
      </button>
    </>
  );
  return (
    <Table
      result={result}
      noun="workers"
      columns={[...COLUMNS, choice]}
      sort="accuracy"
      load={(...page) => result.engine.call((api) => api.workers(...page))}
      detail={(row) => <Confusion result={result} row={row} />}
      actions={actions}
    />
  );
}
