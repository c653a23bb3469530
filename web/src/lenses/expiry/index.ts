import { customElement } from "lit/decorators.js";
import { Mechanism } from "../mechanism.ts";

@customElement("gk-expiry")
export class ExpiryLens extends Mechanism {
  protected override readonly subject = "expiry";
}
