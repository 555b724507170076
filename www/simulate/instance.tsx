// The planted instance: its size, its graph, its seed, and its file.
import type { VNode } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { newSeed } from "#core";
import { CheckField, NumberField } from "../controls/fields";
import { Progress } from "../controls/progress";
import { Segmented } from "../controls/segmented";
import { Cancelled } from "../engine/background";
import { download } from "../shell/download";
import { messageOf } from "../shell/notices";
import { enter, instance, simulateRequest } from "./settings";
import { sentence, simulator } from "./simulator";

const USUAL_DEGREE = 100;

export function InstanceFields(): VNode {
  const { workers, tasks, rho, degree, per_task, seed } = instance.value;
  const graph = per_task !== null ? "regular" : degree !== null ? "sparse" : "dense";
  const choose = (next: typeof graph): void => {
    const answers = Math.ceil(degree ?? Math.min(USUAL_DEGREE, tasks ?? workers));
    instance.set({
      degree: next === "dense" ? null : answers,
      per_task: next === "regular" ? answers : null,
    });
  };
  return (
    <div class="instance stack">
      <Segmented
        label="Who answers what"
        options={{ dense: "Dense", sparse: "Sparse", regular: "Regular" }}
        value={graph}
        onChange={choose}
      />
      <NumberField
        label={tasks === null ? "Workers N" : "Tasks M"}
        value={tasks ?? workers}
        onChange={enter(instance, tasks === null ? "workers" : "tasks")}
      />
      {degree === null ? (
        <NumberField label="Share unanswered ρ" value={rho} onChange={enter(instance, "rho")} />
      ) : (
        <NumberField
          label={`Answers per worker ${graph === "regular" ? "r" : "d"}`}
          value={degree}
          onChange={enter(instance, "degree")}
        />
      )}
      {per_task !== null && (
        <NumberField
          label="Answers per task l"
          value={per_task}
          onChange={enter(instance, "per_task")}
        />
      )}
      <div class="seed">
        <button type="button" onClick={() => instance.set({ seed: newSeed() })}>
          New sample
        </button>
        <NumberField label="Seed" value={seed} onChange={enter(instance, "seed")} />
      </div>
    </div>
  );
}

export function MoreInstance(): VNode {
  const { n, two_coins, tasks, workers } = instance.value;
  return (
    <details>
      <summary>The instance, and its file</summary>
      <div class="stack">
        <CheckField
          label="Two coins: sensitivity and specificity"
          value={two_coins}
          onChange={(two_coins) => instance.set({ two_coins })}
        />
        <CheckField
          label="Set the tasks M in place of N"
          value={tasks !== null}
          onChange={(on) => instance.set({ tasks: on ? workers : null })}
        />
        <CheckField
          label="Set the strength n in place of Δ"
          value={n !== null}
          onChange={(on) => instance.set({ n: on ? 0.5 : null })}
        />
        <p class="help">
          A worker of reliability θ is right with probability (1 + √n·θ)/2, and Δ = α/(nd).
        </p>
        <InstanceFile />
      </div>
    </details>
  );
}

function InstanceFile(): VNode {
  const worker = useMemo(simulator, []);
  const [state, setState] = useState<{ busy?: true; problem?: string }>({});
  const request = simulateRequest();
  useEffect(() => {
    setState({});
    return () => worker.stop();
  }, [JSON.stringify(request)]);

  const make = async (use: (file: File) => unknown): Promise<void> => {
    setState({ busy: true });
    try {
      const file = await worker.call((api) => api.instanceFile(request));
      setState({});
      await use(file);
    } catch (error) {
      setState({ problem: error instanceof Cancelled ? undefined : sentence(messageOf(error)) });
    }
    worker.stop();
  };
  const open = async (file: File) => (await import("../data/open")).openInData(file);
  if (state.busy) return <Progress label="Writing" onCancel={() => worker.stop()} />;
  return (
    <>
      <div class="row">
        <button type="button" onClick={() => make((file) => download(file.name, file))}>
          Download CSV
        </button>
        <button type="button" onClick={() => make(open)}>
          Open in Your data
        </button>
      </div>
      {state.problem && (
        <p class="problem" role="alert">
          {state.problem}
        </p>
      )}
    </>
  );
}
