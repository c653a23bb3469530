import { customElement } from "lit/decorators.js";
import { Mechanism } from "../mechanism.ts";

@customElement("gk-thread")
export class ThreadLens extends Mechanism {
  protected override readonly subject = "thread";
}
