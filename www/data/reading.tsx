// The top of the file, and each choice in reading it.
import type { VNode } from "preact";
import type { Preview, Reading, ReadOptions, Role, Shape } from "#full";
import { CheckField, NumberField, SelectField } from "../controls/fields";
import { change } from "./session";
import type { Source } from "./source";

/** A survey may have thousands of columns. */
const MOST_COLUMNS = 100;
const AUTOMATIC = { "": "Automatic" };
const SHAPES = { long: "One answer", wide: "One task", survey: "One worker" };
const DELIMITERS = {
  comma: "Commas",
  semicolon: "Semicolons",
  tab: "Tabs",
  bar: "Bars",
  space: "Spaces",
};
const REPEATS = {
  distinct: "Each distinct",
  all: "Count all",
  first: "Count the first",
  last: "Count the last",
};
const ENCODINGS = [
  "UTF-8",
  "UTF-16LE",
  "UTF-16BE",
  "windows-1252",
  "windows-1250",
  "windows-1251",
  "macintosh",
  "Shift_JIS",
  "GBK",
  "Big5",
  "EUC-KR",
];
const ROLES: Record<Role, string> = {
  task: "task",
  worker: "worker",
  label: "label",
  gold: "known label",
  other: "",
};
/** What a column of answers stands for. */
const ANSWERS_OF = { long: "label", wide: "worker", survey: "task" };
/** Columns chosen for one reading of the table mean nothing in another. */
const NO_COLUMNS: ReadOptions = {
  task_column: null,
  worker_column: null,
  gold_column: null,
  label_columns: [],
};

interface Props {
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

function Cells(props: Props & { shape?: Shape }): VNode {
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
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it.
    <section class="scroll" tabIndex={0} aria-label="The first rows of the file">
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
    </section>
  );
}

function ColumnFields(props: Props & { shape?: Shape }): VNode {
  const { source, reading, shape } = props;
  const { task_column, worker_column, gold_column, label_columns } = source.options;
  const columns = columnsOf(props);
  const titles = Object.fromEntries(
    columns.slice(0, MOST_COLUMNS).map(({ key, title }) => [key, title]),
  );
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
    const labels =
      shape === "long" || !shape
        ? label
          ? [label]
          : []
        : (label_columns ?? []).filter((other) => other !== key);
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
      {(shape ?? "long") === "long" && field("label", "Label column")}
      {shape !== "survey" && field("gold", "Known-label column", "None")}
    </>
  );
}

export function ReadingChoices(props: Props): VNode {
  const { source, preview, reading } = props;
  const { options } = source;
  const set = (changes: ReadOptions): void => change(source, changes);
  const reread = (changes: ReadOptions): void => set({ ...NO_COLUMNS, ...changes });
  const shape = options.shape ?? reading?.shape;
  const encoding = preview?.encoding ?? options.encoding ?? "";
  const encodings = Object.fromEntries(
    [encoding, ...ENCODINGS].filter(Boolean).map((name) => [name, name]),
  );
  const flag = (name: "keep_rejected" | "keep_spellings" | "fit_gold", label: string): VNode => (
    <CheckField
      label={label}
      value={options[name] ?? false}
      onChange={(on) => set({ [name]: on })}
    />
  );
  return (
    <div class="choices stack">
      {preview && <Cells {...props} shape={shape} />}
      <div class="fields above">
        {preview && (
          <>
            <SelectField
              label="A row holds"
              options={{ ...AUTOMATIC, ...SHAPES }}
              value={shape ?? ""}
              onChange={(shape) => reread({ shape: shape || null })}
            />
            <ColumnFields {...props} shape={shape} />
          </>
        )}
        <SelectField
          label="Encoding"
          options={{ ...AUTOMATIC, ...encodings }}
          value={encoding}
          onChange={(name) => set({ encoding: name || null })}
        />
        <SelectField
          label="Between cells"
          options={{ ...AUTOMATIC, ...DELIMITERS }}
          value={options.delimiter ?? preview?.delimiter ?? ""}
          onChange={(name) => reread({ delimiter: name || null })}
        />
        <NumberField
          label="Title rows to skip"
          value={options.skip ?? preview?.skip ?? 0}
          onChange={(skip) => reread({ skip })}
        />
        {preview && (
          <>
            <SelectField
              label="NA and NULL mean"
              options={{ ...AUTOMATIC, blank: "No answer", class: "A class" }}
              value={options.na ?? reading?.na ?? ""}
              onChange={(na) => set({ na: na || null })}
            />
            <SelectField
              label="Repeated answers"
              options={REPEATS}
              value={options.repeats ?? "distinct"}
              onChange={(repeats) => set({ repeats })}
            />
          </>
        )}
      </div>
      {preview && (
        <div class="checks row">
          <CheckField
            label="The first row names the columns"
            value={options.header ?? preview.header}
            onChange={(header) => reread({ header })}
          />
          {flag("keep_spellings", "Keep “Yes” apart from “yes”")}
          {reading?.platform && flag("keep_rejected", "Keep rejected rows")}
          {reading?.roles.includes("gold") && flag("fit_gold", "Fit with the known-label column")}
        </div>
      )}
    </div>
  );
}
