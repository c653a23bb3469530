// The client tabs, and what the transcript says of clients that wait or listen.
import type { Names, Served, Tab } from "glasskey";
import { count, number } from "./figures.ts";

const names = ({ first, more }: Names): string =>
  `${first.map((name) => name || '""').join(", ")}${more > 0 ? ` and ${number(more)} more` : ""}`;

function activity({ activity: doing, watching }: Tab): string {
  switch (doing.kind) {
    case "ready":
      return watching ? `watching: ${names(watching)}` : "ready";
    case "refused":
      return "not connected";
    case "blocked":
      return `blocked: ${doing.command} ${names(doing.keys)}`;
    case "paused":
      return `paused: ${doing.command}`;
    case "inMulti":
      return `in MULTI: ${number(doing.queued)} queued`;
    case "monitoring":
      return "monitoring";
    case "subscribed":
      return `subscribed: ${names(doing.to)}`;
    case "repliesOff":
      return "replies off";
  }
}

export const clients = {
  name: "Clients",
  add: "Add a client",
  close: (client: number): string => `Close client ${client}`,
  title: ({ client, name }: Tab): string => `Client ${client}${name ? ` · ${name}` : ""}`,
  activity,
  details: (tab: Tab): string => `CLIENT ID ${tab.id}, ${activity(tab)}`,
  mark: (unread: number): string => (unread > 99 ? "99+" : String(unread)),
  unread: (unread: number): string => `${number(unread)} unread`,

  prompt: (client: number): string => `client ${client}`,
  chosen: (client: number): string => `Commands now come from client ${client}.`,
  closed: (client: number, existed: boolean): string =>
    existed ? `Client ${client} has disconnected.` : `There is no client ${client}.`,

  waiting: "Waiting… Write from another client (+ adds one), or press Esc to cancel.",
  paused: "Held back by CLIENT PAUSE. It runs when the pause ends, which .wait can hasten.",
  waited: "This had to wait. Its reply is below.",
  late: "Answered after waiting.",
  held: "Not sent yet: this client is still waiting.",
  cancelled: "Cancelled. The client has reconnected.",
  dropped: "Not sent, since the command before it was cancelled. Up recalls it.",
  abandoned: "The connection closed before this was answered.",
  unanswered: "No reply, as CLIENT REPLY asked.",
  served: (served: Served[]): string => {
    const commands = served.map(({ client, command }) => `client ${client}’s ${command}`).join(" and ");
    return `This served ${commands}, which the picture includes.`;
  },

  subscribed: "Reading messages… Publish from another client (+ adds one), or press Esc to stop.",
  monitoring: "Monitoring… Run commands from another client (+ adds one), or press Esc to stop.",
  handedOver: (from: number): string => `Sent from another client, since client ${from} is listening.`,
  sentPastBlocked: (from: number): string => `Sent from another client, since client ${from} was blocked.`,
  onlyListens: "This client is listening. Run commands from another (+ adds one), or press Esc to stop.",
  received: (client: number, messages: number, kept: number): string =>
    `Client ${client} received ${messages === 1 ? "a message" : count(messages, "message")}${kept < messages ? `. The first ${kept === 1 ? "one" : number(kept)}` : ""}:`,
  stoppedListening: (client: number): string => `Client ${client} has stopped listening, and has reconnected.`,
  disconnected: (client: number): string =>
    `The server closed client ${client}’s connection, so the console has opened a new one.`,

  /** What the input offers while its client waits or listens. */
  interrupt: {
    waiting: { button: "Cancel", placeholder: "Waiting. Esc cancels" },
    listening: { button: "Stop", placeholder: "Listening. Esc stops" },
  },
};
