// The top of the file, and the part that each of its columns plays.
import type { VNode } from "preact";
import type { Preview, Reading, Role, Shape } from "#full";
import { CheckField, SelectField } from "../controls/fields";
import { Scroller } from "../controls/scroller";
import { change } from "./session";
import type { Source } from "./source";

/** A survey may have thousands of columns. */
const MOST_COLUMNS = 100;
export const AUTOMATIC = { "": "Automatic" };
const ROLES: Record<Role, string> = {
  task: "task",
  worker: "worker",
  label: "label",
  gold: "known label",
  other: "",
};
/** What a column of answers stands for. */
const ANSWERS_OF = { long: "label", wide: "worker", survey: "task" };

export interface Props {
  source: Source;
  preview?: Preview;
  /** Absent if the file could not be read with these options. */
  reading?: Reading;
}

interface Column {
  /** How the options refer to it. */
  key: string;
  title: string;
  role: Role;
}

function columnsOf({ preview, reading }: Props): Column[] {
  return (preview?.columns ?? []).map((name, at) => ({
    key: `#${at + 1}`,
    title: name || `Column ${at + 1}`,
    role: reading?.roles[at] ?? "other",
  }));
}

export function Cells(props: Props & { shape?: Shape }): VNode {
  const { source, preview, reading, shape } = props;
  const columns = columnsOf(props);
  const shown = columns.slice(0, MOST_COLUMNS);
  const found = columns.filter(({ role }) => role === "label").map(({ key }) => key);
  const labels = reading ? found : (source.options.label_columns ?? []);
  const tick = (key: string, on: boolean): void =>
    change(source, {
      shape,
      label_columns: on ? [...labels, key] : labels.filter((other) => other !== key),
    });
  return (
    <Scroller class="scroll" label="The first rows of the file">
      <table class="cells">
        <thead>
          <tr>
            {shown.map(({ key, title, role }) => (
              <th key={key} data-role={role}>
                <span class="role">
                  {role === "label" ? ANSWERS_OF[shape ?? "long"] : ROLES[role]}
                </span>
                {shape && shape !== "long" && (role === "label" || role === "other") ? (
                  <CheckField
                    label={title}
                    value={labels.includes(key)}
                    onChange={(on) => tick(key, on)}
                  />
                ) : (
                  title
                )}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {preview?.rows.map((row, line) => (
            <tr key={line}>
              {shown.map(({ key, role }, at) => (
                <td key={key} data-role={reading && role}>
                  {row[at]}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {columns.length > shown.length && (
        <p class="help">
          The first {MOST_COLUMNS} of {columns.length} columns.
        </p>
      )}
    </Scroller>
  );
}

export function ColumnFields(props: Props & { shape?: Shape }): VNode {
  const { source, reading, shape } = props;
  const { task_column, worker_column, gold_column, label_columns } = source.options;
  const columns = columnsOf(props);
  const titles = Object.fromEntries(
    columns.slice(0, MOST_COLUMNS).map(({ key, title }) => [key, title]),
  );
  const isLong = (shape ?? "long") === "long";
  const chosen = {
    task: task_column,
    worker: worker_column,
    gold: gold_column,
    label: label_columns?.[0],
  };
  const choose = (role: keyof typeof chosen, key: string): void => {
    // A column has one role, so whichever had it before is worked out afresh.
    const keep = (other: keyof typeof chosen) =>
      (other === role ? key : chosen[other] !== key && chosen[other]) || null;
    const label = keep("label");
    const others = (label_columns ?? []).filter((other) => other !== key);
    const labels = isLong ? (label ? [label] : []) : others;
    change(source, {
      shape,
      task_column: keep("task"),
      worker_column: keep("worker"),
      gold_column: keep("gold"),
      label_columns: labels,
    });
  };
  const field = (role: keyof typeof chosen, label: string, none?: string): VNode => {
    const found = columns.filter((column) => column.role === role);
    const single = found.length === 1 ? found[0]?.key : undefined;
    const value = reading ? (found.length === 0 ? "none" : (single ?? "")) : (chosen[role] ?? "");
    const options: Record<string, string> = { ...AUTOMATIC, ...titles, ...(none && { none }) };
    return (
      <SelectField
        label={label}
        options={options}
        value={value}
        onChange={(key) => choose(role, key)}
      />
    );
  };
  return (
    <>
      {shape !== "survey" &&
        field("task", "Task column", shape === "wide" ? "Row numbers" : undefined)}
      {shape !== "wide" &&
        field("worker", "Worker column", shape === "survey" ? "Row numbers" : "None")}
      {isLong && field("label", "Label column")}
      {shape !== "survey" && field("gold", "Known-label column", "None")}
    </>
  );
}
