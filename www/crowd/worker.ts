import init, { diagram, glimpse, tracks } from "#core";
import { serve } from "../engine/serve";

const api = { diagram, glimpse, tracks };
export type TheoryApi = typeof api;

serve(init, api);
