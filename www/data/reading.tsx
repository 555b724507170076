// Each choice in reading a file.
import type { VNode } from "preact";
import type { ReadOptions } from "#full";
import { CheckField, NumberField, SelectField } from "../controls/fields";
import { AUTOMATIC, Cells, ColumnFields, type Props } from "./columns";
import { change } from "./session";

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
/** Columns chosen for one reading of the table mean nothing in another. */
const NO_COLUMNS: ReadOptions = {
  task_column: null,
  worker_column: null,
  gold_column: null,
  label_columns: [],
};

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
