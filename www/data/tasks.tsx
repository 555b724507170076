import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { TaskKey, TaskRow } from "#full";
import { useLatest } from "../engine/latest";
import { count, percent } from "../shell/format";
import type { Result } from "./session";
import { Bar, type Column, Flags, Lost, Table } from "./table";

const FIRST_ANSWERS = 30;
const signed = new Intl.NumberFormat("en-GB", {
  signDisplay: "exceptZero",
  minimumFractionDigits: 2,
  maximumFractionDigits: 2,
}).format;

const COLUMNS: Column<TaskRow, TaskKey>[] = [
  { title: "Task", sort: "task", cell: (row) => row.task },
  { title: "Label", sort: "label", cell: (row) => row.label ?? "–" },
  {
    title: "Confidence",
    sort: "confidence",
    class: "figure",
    cell: (row) =>
      row.label === null ? (
        "–"
      ) : (
        <>
          {percent(row.confidence)}
          <Bar to={row.confidence} />
        </>
      ),
  },
  {
    title: "Answers",
    sort: "answers",
    class: "figure wide-only",
    cell: (row) => count(row.answers),
  },
  {
    title: "Notes",
    class: "remarks wide-only",
    cell: (row) => (
      <>
        <Flags flags={row.flags} />
        <span class="muted">{row.notes.map(([, text]) => text).join(" · ")}</span>
      </>
    ),
  },
];

function Answers({ result, row }: { result: Result; row: TaskRow & { index: number } }): VNode {
  const { value: answers = [], error } = useLatest(`${row.index}`, () =>
    result.engine.call((api) => api.taskAnswers(row.index)),
  );
  const [limit, setLimit] = useState(FIRST_ANSWERS);
  if (error) return <Lost result={result} error={error} />;
  const heaviest = Math.abs(answers[0]?.weight ?? 0) || 1;
  const classes = result.summary.classes.map((name, at) => ({
    name,
    chance: row.probabilities[at] ?? 0,
  }));
  const likeliest = classes
    .filter(({ chance }) => chance >= 0.0005)
    .sort((a, b) => b.chance - a.chance)
    .slice(0, 5);
  return (
    <div class="opened">
      {answers.length > 0 && (
        <div>
          <table aria-label={`Answers to ${row.task}`}>
            <thead>
              <tr>
                <th>Worker</th>
                <th>Answer</th>
                <th class="figure">Weight</th>
                <th class="figure wide-only">Accuracy</th>
              </tr>
            </thead>
            <tbody>
              {answers.slice(0, limit).map(({ worker, label, weight, accuracy }, at) => (
                <tr key={at}>
                  <td>{worker}</td>
                  <td>{label}</td>
                  <td class="figure" data-against={weight < 0 || undefined}>
                    {signed(weight).replace("-", "−")}
                    <Bar to={Math.abs(weight) / heaviest} />
                  </td>
                  <td class="figure wide-only">{accuracy === null ? "–" : percent(accuracy)}</td>
                </tr>
              ))}
            </tbody>
          </table>
          {answers.length > limit && (
            <button type="button" class="link" onClick={() => setLimit(5 * limit)}>
              Show more of the {count(answers.length)} answers
            </button>
          )}
        </div>
      )}
      <div class="stack">
        <p class="narrow-only">
          <Flags flags={row.flags} />
        </p>
        <p>{likeliest.map(({ name, chance }) => `${percent(chance)} “${name}”`).join(", ")}</p>
        {row.notes.map(([name, text]) => (
          <p key={name}>
            <span class="muted">{name}:</span> {text}
          </p>
        ))}
        <p class="help">
          {result.summary.method === "majority"
            ? "In a vote, every answer has the same weight."
            : "A weight is the evidence that an answer gives for its class, in log odds, going by the worker’s record on other tasks. A negative one counts against it."}
        </p>
      </div>
    </div>
  );
}

export function Tasks({ result }: { result: Result }): VNode {
  return (
    <Table
      result={result}
      noun="tasks"
      columns={COLUMNS}
      sort="confidence"
      load={(...page) => result.engine.call((api) => api.tasks(...page))}
      detail={(row) => <Answers result={result} row={row} />}
    />
  );
}
