// Scripts whose last command shows a geo index doing one thing.
import { AWKWARD, SMALL } from "./core.ts";

const FOUR =
  "GEOADD sicily 13.361389 38.115556 Palermo 15.087269 37.502669 Catania 13.5833 37.3167 Agrigento 15.5542 38.1937 Messina";
const MORE =
  "GEOADD sicily 12.5372 38.0176 Trapani 15.2866 37.0755 Siracusa 14.5146 35.8989 Valletta 14.2681 40.8518 Napoli";
const EIGHT = `${SMALL}\n${FOUR}\n${MORE}`;
const PACIFIC =
  "GEOADD sea 178.44 -18.14 Suva -175.2 -21.14 Tonga -179.9 -16.8 Taveuni -171.76 -13.83 Apia 179.2 -8.52 Funafuti";
const ARCTIC = "GEOADD ice 15.6 78.2 Svalbard -62.3 82.5 Alert 100 85.05112878 Edge 180 84 Seam 0 -85.05 South";
const CROWD = ".fill 3000 GEOADD city 2.{rand} 48.{rand} shop:{i}";
const ODD = `GEOADD odd ${AWKWARD.map((name, nth) => `116.${3 + nth} 39.${nth % 3} ${name}`).join(" ")}`;

export const GEO = {
  "geo first": "GEOADD sicily 13.361389 38.115556 Palermo",
  "geo add": FOUR,
  "geo add to a skiplist": `${EIGHT}\nGEOADD sicily 14.0154 38.0386 Cefalù`,
  "geo move": `${FOUR}\nGEOADD sicily 14 37 Catania`,
  "geo remove": `${FOUR}\nZREM sicily Catania`,
  "geo emptied": "GEOADD one 1 1 a\nZREM one a",
  "geo position": `${FOUR}\nGEOPOS sicily Catania Rome`,
  "geo hash": `${EIGHT}\nGEOHASH sicily Palermo`,
  "geo distance": `${FOUR}\nGEODIST sicily Palermo Catania km`,
  "geo distance over the seam": `${PACIFIC}\nGEODIST sea Suva Apia mi`,
  "geo circle": `${EIGHT}\nGEOSEARCH sicily FROMMEMBER Catania BYRADIUS 120 km ASC`,
  "geo box": `${FOUR}\nGEOSEARCH sicily FROMLONLAT 14 37.7 BYBOX 220 100 km`,
  "geo any": `${FOUR}\nGEORADIUS sicily 15 37 200 km COUNT 1 ANY`,
  "geo nothing near": `${FOUR}\nGEOSEARCH sicily FROMLONLAT -0.1276 51.5072 BYRADIUS 0 m`,
  "geo stored": `${FOUR}\nGEOSEARCHSTORE near sicily FROMMEMBER Catania BYRADIUS 100 km`,
  "geo antimeridian": `${PACIFIC}\nGEOSEARCH sea FROMLONLAT 179.9 -17 BYRADIUS 600 km`,
  "geo pole": `${ARCTIC}\nGEOSEARCH ice FROMLONLAT 20 84 BYRADIUS 400 km`,
  "geo over the pole": `${ARCTIC}\nGEORADIUSBYMEMBER ice Alert 1500 km DESC`,
  "geo whole world": `${ARCTIC}\nGEOSEARCH ice FROMLONLAT 100 0 BYRADIUS 1e30 km`,
  "geo awkward": `${ODD}\nGEOSEARCH odd FROMLONLAT 116.5 39.1 BYRADIUS 20 km ASC`,
  "geo awkward added": ODD,
  "geo from Lua": `EVAL "return redis.call('GEOADD', 'lua', 1, 2, 'a')" 0`,
  "geo scores that are no places": "ZADD z -5 a 1e300 b 4e18 c\nGEOPOS z a b c",
  "geo crowd": CROWD,
  "geo crowd searched": `${CROWD}\nGEOSEARCH city FROMLONLAT 2.5 48.5 BYRADIUS 12 km COUNT 3`,
};
