import { customElement } from "lit/decorators.js";
import { Lens } from "../lens.ts";

@customElement("gk-memory")
export class MemoryLens extends Lens {}
