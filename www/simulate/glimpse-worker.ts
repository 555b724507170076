import init, { glimpse } from "#core";
import { serve } from "../engine/serve";

const api = { glimpse };
export type GlimpseApi = typeof api;

serve(init, api);
