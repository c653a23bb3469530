import type { Event, Label, Scene } from "glasskey";
import type { Rich } from "../rich.ts";

/** What a caption may know besides its event. */
export interface Context {
  key: Label;
  /** "member", "field" or "element", by the key's type. */
  noun: string;
  scene: Scene;
}

export type Captions = {
  [Kind in Event["kind"]]: (event: Extract<Event, { kind: Kind }>, context: Context) => Rich;
};
