import init, { diagram, tracks } from "#core";
import { serve } from "../engine/serve";

const api = { diagram, tracks };
export type TheoryApi = typeof api;

serve(init, api);
