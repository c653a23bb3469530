import { customElement } from "lit/decorators.js";
import { Mechanism } from "../mechanism.ts";

@customElement("gk-persistence")
export class PersistenceLens extends Mechanism {
  protected override readonly subject = "persistence";
}
