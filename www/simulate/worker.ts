import init, {
  type Impasse,
  impasse,
  instanceCsv,
  type JobScores,
  type Scene,
  SharedSweep,
  type SimulateRequest,
  Simulation,
  type SweepRequest,
  type SweepResult,
  sweepRange,
  type WatchRequest,
} from "#full";
import type { Plan } from "../engine/pool";
import { serve } from "../engine/serve";

let simulation: Simulation | undefined;
let sweep: SharedSweep;

const api = {
  sweepRange,

  watch(request: WatchRequest): { scene?: Scene; impasse?: Impasse } {
    simulation?.free();
    simulation = undefined;
    const obstacle = impasse(request);
    if (obstacle) return { impasse: obstacle };
    simulation = new Simulation(request);
    return { scene: simulation.scene() };
  },

  /** One iteration, or as many as fit in `milliseconds`. */
  advance(milliseconds: number): Scene | undefined {
    const end = performance.now() + milliseconds;
    while (simulation?.step() === false && performance.now() < end);
    return simulation?.scene();
  },

  instanceFile(request: SimulateRequest): File {
    return new File([instanceCsv(request)], `planted-${request.seed}.csv`, { type: "text/csv" });
  },

  plan(request: SweepRequest): Plan {
    sweep = new SharedSweep(request);
    return { jobs: sweep.jobs(), mostAtOnce: sweep.mostAtOnce() };
  },
  run: (job: number): JobScores => sweep.run(job),
  record: (job: number, scores: JobScores): void => sweep.record(job, scores),
  result: (logError: boolean): SweepResult => sweep.result(logError),
};
export type SimulateApi = typeof api;

serve(init, api);
