import { LitElement } from "lit";
import { customElement } from "lit/decorators.js";

/** A button that opens a form for `.fill`. */
@customElement("gk-fill")
export class Fill extends LitElement {}
