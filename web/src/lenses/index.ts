import type { Status } from "glasskey";
import type { TemplateResult } from "lit";
import { html, literal } from "lit/static-html.js";
import type { Ask } from "../engine/messages.ts";
import "./keyspace/index.ts";
import "./expiry/index.ts";
import "./eviction/index.ts";
import "./thread/index.ts";
import "./persistence/index.ts";
import "./memory/index.ts";
import type { LensName, Sight } from "./lens.ts";

const TAGS = {
  keyspace: literal`gk-keyspace`,
  expiry: literal`gk-expiry`,
  eviction: literal`gk-eviction`,
  thread: literal`gk-thread`,
  persistence: literal`gk-persistence`,
  memory: literal`gk-memory`,
};

export const renderLens = (
  name: Exclude<LensName, "key">,
  status: Status | undefined,
  sight: Sight,
  ask: Ask,
  lit: number | undefined,
): TemplateResult => html`<${TAGS[name]} .status=${status} .sight=${sight} .ask=${ask} .lit=${lit}></${TAGS[name]}>`;
