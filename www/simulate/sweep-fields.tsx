import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { sweepRange } from "#core";
import { CheckField, NumberField, SelectField } from "../controls/fields";
import { MethodChoice, StartChoice } from "./conditions";
import { AXES, enter, sweep, sweepRequest } from "./settings";

const SWITCHES = {
  also_informed: "AMP and BP from the truth too",
  oracle: "The oracle, which knows each θ",
  density_evolution: "Density evolution, for sparse BP",
  log: "Space the values by ratio",
};

/** What varies, over which values, and for which methods. */
export function SweepFields(): VNode {
  const { over, points, samples, methods, values, series } = sweep.value;
  const request = { ...sweepRequest(), series: null };
  const [from = 0, to = 0] = useMemo(() => sweepRange(request), [JSON.stringify(request)]);
  const range = (name: "from" | "to" | "points") => (value: number) => {
    enter(sweep, name)(value);
    sweep.set({ values: null });
  };
  return (
    <div class="sweep stack">
      <SelectField
        label="Error against"
        options={AXES}
        value={over}
        onChange={(over) => sweep.set({ over, from: null, to: null, values: null })}
      />
      <div class="pairs">
        <NumberField label="From" value={values?.[0] ?? from} onChange={range("from")} />
        <NumberField label="To" value={values?.at(-1) ?? to} onChange={range("to")} />
        <NumberField label="Points" value={values?.length ?? points} onChange={range("points")} />
        <NumberField label="Samples" value={samples} onChange={enter(sweep, "samples")} />
      </div>
      {series ? (
        <p class="help">
          This link brings {series.length} series, each with its own settings.{" "}
          <button type="button" class="link" onClick={() => sweep.set({ series: null })}>
            Choose methods instead
          </button>
        </p>
      ) : (
        <MethodChoice
          label="Methods"
          chosen={methods}
          onChange={(methods) => sweep.set({ methods })}
        />
      )}
      <div>
        {(Object.keys(SWITCHES) as (keyof typeof SWITCHES)[]).map((name) => (
          <CheckField
            key={name}
            label={SWITCHES[name]}
            value={sweep.value[name]}
            onChange={(on) => sweep.set({ [name]: on })}
          />
        ))}
      </div>
      {!series && <StartChoice />}
    </div>
  );
}
