import type { Event, Frame, Label, Scene } from "glasskey";
import type { Rich } from "../rich.ts";

/** What a caption may know besides its event. */
export interface Context {
  key: Label;
  /** "member", "field" or "element", by the key's type. */
  noun: string;
  scene: Scene;
  frame: Frame;
}

export type CaptionsOf<Events> = {
  [One in Extract<Events, Event> as One["kind"]]: (event: One, context: Context) => Rich;
};

export type Captions = CaptionsOf<Event>;
