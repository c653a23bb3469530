import { describe, expect, test } from "vitest";
import { cull } from "../drawing/cull.ts";
import { visitCaption } from "../navigation/captions.ts";
import { drawnRuns } from "../navigation/overview.ts";
import { isPartial, placeOf, positionsIn, tracksOf } from "../navigation/ruler.ts";
import { scenesOf } from "../scenes.ts";
import { captionAt } from "../text/captions.ts";
import { plain } from "../text/rich.ts";
import { momentAt } from "../views/moment.ts";
import { panelsOf } from "../views/panels.ts";
import { faultsOf, momentsOf, PHONE, placed, run, WIDE } from "./checks.ts";
import { LARGE } from "./scenarios/navigation.ts";

function explore([script, row]) {
  const { frame, playground } = run(script);
  const track = tracksOf(frame).find((one) => one.row.id === row);
  const visit = (target, viewing = WIDE, level = 0) => {
    const cells = track.fits(viewing.width);
    const visited = playground.visit({ subject: "key", db: 0, key: frame.name, row, cells, level, target });
    const reel = { frame: visited.frame, scenes: scenesOf(visited.frame), visit: visited };
    const moment = momentAt(reel, visited.frame.steps.length, viewing);
    const jump = moment.step && plain(captionAt(visited.frame, 1, moment.scene));
    return { ...visited, panels: panelsOf(moment), jump, caption: plain(visitCaption(visited)) };
  };
  return { track, visit };
}

const isLit = ({ drawing }) =>
  drawing.pieces.some(({ shapes }) => shapes.some(({ emphasis, look }) => emphasis === "focus" || look === "bar"));

describe.each(Object.entries(LARGE))("%s", (_, scenario) => {
  const { track, visit } = explore(scenario);
  const { len } = track.row;

  test("every window is drawn whole, and nothing in it overlaps", () => {
    expect(isPartial(track)).toBe(true);
    for (const viewing of [WIDE, PHONE]) {
      for (const index of [track.skipped, (track.skipped + len) >> 1, len - 1]) {
        const { panels, first, last } = visit({ kind: "around", index }, viewing);
        expect(panels.flatMap((panel) => faultsOf(panel, viewing.width))).toEqual([]);
        const gaps = panels.flatMap(({ drawing }) => drawing.pieces.flatMap(({ gap }) => gap ?? []));
        const hiding = gaps.filter(
          (gap) => gap.row === track.row.id && gap.index <= last && gap.index + gap.count > first,
        );
        expect(hiding).toEqual([]);
      }
    }
  });

  test("a jump lights its target", () => {
    const position = (positionsIn(track) >> 1) + 3;
    const byPosition = visit({ kind: "cell", ...placeOf(track, position) });
    expect(byPosition.jump).toBe(`Amber marks ${track.unit} ${position}.`);
    const jumps = scenario[2] ? [byPosition, visit({ kind: "name", text: scenario[2] })] : [byPosition];
    expect(jumps.map(({ panels }) => panels.some(isLit))).not.toContain(false);
  });
});

test("captions count in each row's own unit", () => {
  const jump = (name) => explore(LARGE[name]).visit({ kind: "name", text: LARGE[name][2] });
  expect(jump("sorted set's listpack").jump).toBe("player:50 is at rank 49.");
  expect(jump("quicklist").jump).toBe("item:200 is at index 199.");
  expect(jump("intset").jump).toBe("250 is at index 249.");
  expect(explore(LARGE.bitmap).visit({ kind: "around", index: 0 }).caption).toMatch(
    /^These are bits 0 to \d+ of 4,000,008,/,
  );
});

test("zoomed out, a skiplist has only its higher levels", () => {
  const { panels } = explore(LARGE.skiplist).visit({ kind: "around", index: 1500 }, WIDE, 3);
  const { drawing } = panels[0];
  expect(faultsOf(panels[0], WIDE.width)).toEqual([]);
  expect(placed(drawing.margin, "text")[0].text).toBe("level 3");
  expect(drawing.pieces.filter(({ key }) => /^link.*\/[012]$/.test(key))).toEqual([]);
});

describe("a rank query on a long list", () => {
  const moment = momentsOf(run(".fill 3000 ZADD k {i} player:{i}\nZRANK k player:700").frame).at(-1);
  const panels = panelsOf(moment);
  const { pieces } = panels[0].drawing;
  const described = (all) => all.flatMap(({ description }) => description ?? []);

  test("the overview marks exactly the towers that are drawn", () => {
    const runs = drawnRuns(moment.scene.rows[0], panels);
    const towers = pieces.filter(({ key }) => key.startsWith("tower"));
    expect(runs.reduce((cells, { len }) => cells + len, 0)).toBe(towers.length);
    expect(runs.some(({ index, len }) => index <= 700 && 700 < index + len)).toBe(true);
  });

  test("culling keeps what is in view, and every description", () => {
    const kept = cull(pieces, [300, 700]);
    const inView = (all) => placed({ pieces: all }, "text").filter(({ x, width }) => x + width > 300 && x < 700);
    expect(inView(kept).map(({ text }) => text)).toEqual(inView(pieces).map(({ text }) => text));
    expect(described(kept)).toEqual(described(pieces));
    expect(kept.length).toBeLessThan(0.7 * pieces.length);
  });
});
