import type { Frame, Row, Scene } from "glasskey";
import type { CSSResult, TemplateResult } from "lit";
import type { Ruler } from "../navigation/ruler.ts";
import type { Rich } from "../text/rich.ts";
import type { Moment, Panel } from "../views/moment.ts";

/** What one structure or mechanism adds to the picture. Every topic is asked, and answers nothing about others' frames. */
export interface Topic {
  /** Their panels go above those of the core structures. */
  layouts: ((moment: Moment) => Panel | Panel[] | undefined)[];
  /** The core panels that it takes the place of. */
  hides?(moment: Moment): Panel["id"][] | undefined;
  /** The heading of a frame whose subject is not a key. */
  title?(frame: Frame): string | undefined;
  /** A few figures beside the heading. */
  summary?(moment: Moment): string[] | undefined;
  /** The caption before the first step. */
  resting?(frame: Frame, scene: Scene): Rich | undefined;
  /** Where the picture cannot equal a real server's. */
  note?(moment: Moment): string | undefined;
  /** What goes below the panels. */
  footer?(moment: Moment): TemplateResult | undefined;
  /** The arithmetic of the current step. */
  working?(moment: Moment): TemplateResult | undefined;
  /** How one of its rows is counted and paged through. `false` for a row that cannot be explored. */
  ruler?(row: Row, frame: Frame): Ruler | false | undefined;
  /** Whether it draws times that change as the clock runs. */
  followsClock?(moment: Moment): true | undefined;
  /** Whether a frame is small enough to be drawn larger. */
  isSparse?(frame: Frame): boolean | undefined;
  styles?: CSSResult;
}
