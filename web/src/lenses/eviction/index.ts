import { customElement } from "lit/decorators.js";
import { Mechanism } from "../mechanism.ts";

@customElement("gk-eviction")
export class EvictionLens extends Mechanism {
  protected override readonly subject = "eviction";
}
