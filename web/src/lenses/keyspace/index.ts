import { customElement } from "lit/decorators.js";
import { Mechanism } from "../mechanism.ts";

@customElement("gk-keyspace")
export class KeyspaceLens extends Mechanism {
  protected override readonly subject = "keyspace";
}
