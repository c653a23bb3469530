// The lens's one-click scripts. They use clients that are free, so that each does the same whatever came before.
import type { Status, Tab } from "glasskey";

const MOST_CLIENTS = 64;
const CHANNEL = "demo:news";

/** A line for the first, second or third client of a demo. */
type Line = [role: 0 | 1 | 2, command: string];

const crowd = (key: string): Line => [0, `.fill 5000 SADD ${key} user:{i}`];

export const DEMOS = {
  slow: [crowd("demo:crowd"), [0, "SMEMBERS demo:crowd"], [1, "GET demo:hits"], [2, "INCR demo:hits"]],
  unlink: [crowd("demo:a"), crowd("demo:b"), [0, "UNLINK demo:a"], [1, "DEL demo:b"], [2, "GET demo:hits"]],
  block: [
    [0, "BLPOP demo:jobs 0"],
    [1, "BLPOP demo:jobs 0"],
    [2, "INCR demo:hits"],
    [2, "RPUSH demo:jobs mail resize"],
  ],
  transaction: [
    [0, "MULTI"],
    [0, "DECRBY demo:ann 10"],
    [1, "MGET demo:ann demo:bo"],
    [0, "INCRBY demo:bo 10"],
    [0, "EXEC"],
    [1, "MGET demo:ann demo:bo"],
  ],
  script: [
    [0, `EVAL "for i = 1, 50 do redis.call('INCR', KEYS[1]) end return 'done'" 1 demo:hits`],
    [1, "GET demo:hits"],
  ],
  publish: [
    [1, `SUBSCRIBE ${CHANNEL}`],
    [2, `SUBSCRIBE ${CHANNEL}`],
    [0, `PUBLISH ${CHANNEL} hello`],
  ],
} satisfies Record<string, Line[]>;

export type Demo = keyof typeof DEMOS;

const listens = ({ activity }: Tab): boolean => activity.kind === "subscribed" && activity.to.first[0] === CHANNEL;

/** Nothing, if too few clients are free. */
export function scriptOf(demo: Demo, { tabs, prompt }: Status): string | undefined {
  const numbers = Array.from({ length: MOST_CLIENTS }, (_, nth) => nth + 1);
  const free = numbers.filter((n) => tabs.every(({ client, activity }) => client !== n || activity.kind === "ready"));
  const listeners = demo === "publish" ? tabs.filter(listens).map(({ client }) => client) : [];
  const cast = [free[0], ...listeners, ...free.slice(1)];
  const lines: string[] = [];
  let speaker = prompt.client;
  for (const [role, command] of DEMOS[demo]) {
    const client = cast[role];
    if (client === undefined) return undefined;
    if (client !== speaker) lines.push(`.client ${client}`);
    lines.push(command);
    speaker = client;
  }
  return [...lines, ...(speaker === prompt.client ? [] : [`.client ${prompt.client}`])].join("\n");
}
