import init, {
  type Figure,
  type FigureFiles,
  type FigureJob,
  type FigureRequest,
  figures,
  SharedFigure,
} from "#full";
import { bytesOf } from "../data/source";
import type { Plan } from "../engine/pool";
import { serve } from "../engine/serve";

/** All that a figure follows from. */
export interface Order {
  name: string;
  request: Partial<FigureRequest>;
  /** Real answers, and then their true labels. */
  files?: File[];
}

let plan: SharedFigure;

async function planOf({ name, request, files = [] }: Order): Promise<SharedFigure> {
  if (files.length > 2)
    throw new Error("Give one file of answers, and at most one of true labels.");
  const [labels, truth] = await Promise.all(files.map(bytesOf));
  return new SharedFigure(name, request, labels, truth);
}

const api = {
  figures,

  async plan(order: Order): Promise<Plan> {
    plan = await planOf(order);
    return { jobs: plan.jobs(), mostAtOnce: plan.mostAtOnce() };
  },
  run: (job: number): FigureJob => plan.run(job),
  record: (job: number, found: FigureJob): void => plan.record(job, found),
  figure: (): Figure => plan.figure(),
  files: (): FigureFiles => plan.files(),

  /** A small figure, in one go. */
  async whole(order: Order): Promise<Figure> {
    const own = await planOf(order);
    for (let job = 0; job < own.jobs(); job++) own.record(job, own.run(job));
    const figure = own.figure();
    own.free();
    return figure;
  },
};
export type FiguresApi = typeof api;

serve(init, api);
