import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { errorChart, exitChart, freeEnergyChart, phaseChart } from "#core";
import { Chart } from "../chart/chart";
import { Deck } from "../chart/deck";
import { LogSwitch, Segmented } from "../controls/segmented";
import { useDiagram } from "../crowd/phases";
import { crowd } from "../crowd/settings";
import { rounded } from "../shell/format";
import { withRunsOnError, withRunsOnExit } from "./live";
import { switches } from "./settings";

const ON_PHONE = {
  exit: "Exit chart",
  "free-energy": "Free energy",
  error: "Error",
  phases: "Phases",
};

export function Charts(): VNode {
  const parameters = crowd.value;
  const { against, measure, log, cobweb } = switches.value;
  const exit = useMemo(() => exitChart(parameters, cobweb), [parameters, cobweb]);
  const freeEnergy = useMemo(() => freeEnergyChart(parameters), [parameters]);
  const error = useMemo(
    () => errorChart(parameters, { against, measure, log }),
    [parameters, against, measure, log],
  );
  return (
    <Deck titles={ON_PHONE} first="error">
      <Chart
        id="exit"
        plot={withRunsOnExit(exit, parameters)}
        hint="Click to start AMP anywhere"
        onPick={(overlap) => switches.set({ cobweb: rounded(overlap) })}
      >
        {cobweb !== null && (
          <button type="button" class="quiet" onClick={() => switches.set({ cobweb: null })}>
            Clear
          </button>
        )}
      </Chart>
      <Chart
        id="free-energy"
        plot={freeEnergy}
        hint="AMP rolls downhill; the deepest valley is best"
      />
      <Chart id="error" plot={withRunsOnError(error, parameters, { against, measure })}>
        <ErrorSwitches />
      </Chart>
      <PhaseChart />
    </Deck>
  );
}

function ErrorSwitches(): VNode {
  const { against, measure, log } = switches.value;
  return (
    <>
      <Segmented
        label="Error of"
        options={{ labels: "labels", reliability: "workers" }}
        value={measure}
        onChange={(measure) => switches.set({ measure })}
      />
      <Segmented
        label="Against"
        options={{ delta: "Δ", alpha: "α" }}
        value={against}
        onChange={(against) => switches.set({ against })}
      />
      <LogSwitch value={log} onChange={(log) => switches.set({ log })} />
    </>
  );
}

/** The phase diagram, on which the crowd's point can be dragged. */
function PhaseChart(): VNode {
  const parameters = crowd.value;
  const diagram = useDiagram(parameters);
  // The point stays put while the other sliders move, and a new diagram follows each of those.
  const across = diagram?.over_mu ? parameters.mu : parameters.alpha;
  const plot = useMemo(
    () => diagram && phaseChart(parameters, diagram),
    [diagram, across, parameters.delta],
  );
  const move = (x: number, delta: number): void =>
    crowd.set({ [diagram?.over_mu ? "mu" : "alpha"]: rounded(x), delta: rounded(delta) });
  return (
    <Chart
      id="phases"
      title="Phase diagram"
      plot={plot}
      hint="Drag the point"
      onPick={move}
      draggable
    />
  );
}
