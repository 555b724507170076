import type { VNode } from "preact";
import { Accuracy } from "./accuracy";
import { Agreement } from "./agreement";
import { Compare } from "./compare";
import { Forecast } from "./forecast";
import type { PanelProps } from "./parts";
import { Pictures } from "./pictures";
import "./study.css";
import { Theory } from "./theory";

export const studyTabs = Object.entries({
  Pictures,
  Agreement,
  Accuracy,
  Compare,
  Forecast,
  Theory,
}).map(([title, Contents]) => ({
  id: title.toLowerCase(),
  title,
  Panel: (props: PanelProps): VNode => (
    <div class="study">
      <Contents {...props} />
    </div>
  ),
}));
