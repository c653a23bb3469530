use std::collections::BTreeSet;

use fastrand::Rng;
use glasskey_engine::Frame;
use glasskey_structures::geohash::{Area, Outline, Point};
use glasskey_structures::trace::topics::geo::{GeoAside, GeoEvent, GeoPlace};
use glasskey_structures::trace::{Aside, Event};

use crate::Twins;

/// `K` is a key, `M` a member, `P` a position, `R` a distance and `N` a small count.
const TEMPLATES: &str = "GEOADD K P M|GEOADD K CH P M P M P M P M|GEOADD K XX P M|GEOADD K NX P M P M|GEOPOS K M M|\
    GEOHASH K M M|GEODIST K M M km|ZREM K M M|ZINCRBY K 99999999999 M|GEOSEARCH K FROMLONLAT P BYRADIUS R km|\
    GEOSEARCH K FROMMEMBER M BYBOX R R mi|GEOSEARCH K FROMLONLAT P BYBOX R R km COUNT N ANY|GEORADIUS K P R km DESC|\
    GEORADIUS_RO K P R km COUNT N|GEORADIUSBYMEMBER K M R km STORE b|GEORADIUSBYMEMBER_RO K M R km|\
    GEOSEARCHSTORE K K FROMLONLAT P BYRADIUS R km|GEOSEARCHSTORE c K FROMLONLAT P BYRADIUS R km STOREDIST";
/// In Sicily, on the antimeridian, and at both ends of the map.
const REGIONS: [(f64, f64); 4] = [(14.0, 37.0), (180.0, -17.0), (20.0, 82.0), (-179.0, -82.0)];

fn events(frame: &Frame) -> impl Iterator<Item = &GeoEvent> {
    frame.steps.iter().filter_map(|step| if let Event::Geo(event) = &step.event { Some(event) } else { None })
}

fn fill_in(template: &str, (longitude, latitude): (f64, f64), members: u8, rng: &mut Rng) -> String {
    let word = |word: &str| match word {
        "K" => rng.choice(["a", "a", "a", "b"]).unwrap().into(),
        "M" => format!("m{}", rng.u8(..members)),
        "P" => {
            format!("{} {}", (longitude + 177.0 + 6.0 * rng.f64()) % 360.0 - 180.0, latitude - 3.0 + 6.0 * rng.f64())
        }
        "R" => rng.choice([0, 30, 100, 250, 900, 30_000]).unwrap().to_string(),
        "N" => rng.u8(1..5).to_string(),
        _ => word.into(),
    };
    template.split(' ').map(word).collect::<Vec<_>>().join(" ")
}

/// Every place of a key, read through commands.
fn places(twins: &mut Twins, key: &str) -> Vec<(String, [f64; 2])> {
    let reply = twins.run(&format!("ZRANGE {key} 0 -1 WITHSCORES"));
    reply.chunks(2).map(|pair| (pair[0].clone(), Point::from_score(pair[1].parse().unwrap()).at())).collect()
}

#[test]
fn before_plus_writes_is_after_and_the_plot_is_true_at_both_ends() {
    let templates: Vec<_> = TEMPLATES.split('|').collect();
    for seed in 0..16 {
        let (rng, mut twins, region) = (&mut Rng::with_seed(seed), Twins::new(seed), REGIONS[seed as usize % 4]);
        twins.run(&format!("CONFIG SET zset-max-listpack-entries {}", rng.choice([4, 128]).unwrap()));
        let (members, max_steps) = (rng.choice([8, 40, 120]).unwrap(), rng.choice([200, 200, 200, 7]).unwrap());
        (0..rng.u8(..members)).for_each(|_| _ = twins.run(&fill_in(templates[0], region, members, rng)));
        for _ in 0..50 {
            let line = fill_in(rng.choice(&templates).unwrap(), region, members, rng);
            let before = places(&mut twins, "a");
            let (frames, reply) = twins.trace(&line, max_steps);
            for mut frame in frames.into_iter().filter(|frame| *frame.name == *b"a") {
                if frame.steps.len() < max_steps && !reply.first().is_some_and(|first| first.starts_with('-')) {
                    check_figures(&frame, &line, &reply, &before);
                }
                twins.traced.annotate_geo(&mut frame);
                check_plot(&frame, 0, &before, &line);
                let after = places(&mut twins, "a");
                assert_eq!(check_plot(&frame, frame.steps.len(), &after, &line), after.len(), "{line}");
            }
        }
    }
}

/// Checks that everything plotted at a step is among the places, and says how much that is.
fn check_plot(frame: &Frame, position: usize, places: &[(String, [f64; 2])], line: &str) -> usize {
    let Some(Aside::Geo(GeoAside::GeoPlot { stays, dots, dots_from })) = frame.asides.last() else { panic!("{line}") };
    let present = stays.iter().filter(|stay| (stay.from..=stay.through).contains(&position));
    let named: Vec<_> = present.map(|stay| (stay.place.member.text.clone(), stay.place.at)).collect();
    let dots = if position >= *dots_from { &dots[..] } else { &[] };
    assert!(named.iter().all(|place| places.contains(place)), "{line} at {position}");
    assert!(dots.iter().all(|dot| places.iter().any(|(_, at)| at == dot)), "{line} at {position}");
    named.len() + dots.len()
}

fn check_figures(frame: &Frame, line: &str, reply: &[String], places: &[(String, [f64; 2])]) {
    let name = |place: &GeoPlace| place.member.text.clone();
    let (mut accepted, mut is_whole, mut tile) = (Vec::new(), true, None);
    let all = events(frame)
        .find_map(|event| if let GeoEvent::GeoCellsChosen { tiles, .. } = event { Some(tiles) } else { None });
    for event in events(frame) {
        match event {
            GeoEvent::GeoInterleaved { bits, score, .. } => assert_eq!(u64::from_str_radix(bits, 2), Ok(*score as u64)),
            GeoEvent::GeoDecoded { text: Some(text), .. } => assert!(reply.contains(text), "{line}"),
            GeoEvent::GeoDistanceMeasured { distance, .. } => assert_eq!(reply[0], *distance),
            GeoEvent::GeoCellEntered { index, rank, members, .. } => {
                let cell = &all.unwrap()[*index];
                let holds = move |[x, y]: [f64; 2]| {
                    (cell.longitudes[0]..cell.longitudes[1]).contains(&x)
                        && (cell.latitudes[0]..cell.latitudes[1]).contains(&y)
                };
                let ranks: Vec<_> = (0..places.len()).filter(|&rank| holds(places[rank].1)).collect();
                assert_eq!(ranks, Vec::from_iter(*rank..rank + members), "{line}");
                tile = Some(holds);
            }
            GeoEvent::GeoPlaceChecked { place, is_inside, .. } => {
                assert!(tile.unwrap()(place.at), "{line}");
                accepted.extend(is_inside.then(|| name(place)));
            }
            GeoEvent::GeoPlacesChecked { inside, accepted: some, .. } => {
                is_whole &= some.len() == *inside;
                accepted.extend(some.iter().map(name));
            }
            GeoEvent::GeoSearchEnded { inside, .. } if line.contains("STORE") => {
                assert_eq!(reply, [inside.to_string()])
            }
            GeoEvent::GeoSearchEnded { .. } if is_whole && (!line.contains("COUNT") || line.contains("ANY")) => {
                assert_eq!(BTreeSet::from_iter(&accepted), BTreeSet::from_iter(reply), "{line}");
            }
            GeoEvent::GeoSorted { kept, first, .. } => {
                assert_eq!(
                    (*kept, &first.iter().map(name).collect::<Vec<_>>()[..]),
                    (reply.len(), &reply[..first.len()])
                );
            }
            _ => {}
        }
    }
}

#[test]
fn the_drawn_outline_parts_the_accepted_from_the_rejected() {
    let rng = &mut Rng::with_seed(1);
    for _ in 0..300 {
        let centre = Point::new(0.0, 170.0 * rng.f64() - 85.0).unwrap();
        let [radius, width, height] = [(); 3].map(|()| 10_f64.powf(4.4 * rng.f64()));
        let outline = if rng.bool() { Outline::Circle { radius } } else { Outline::Box { width, height } };
        let area = Area { centre, outline, unit: 1000.0 };
        for &[latitude, reach] in &area.edge()[1..48] {
            let is_inside =
                |longitude| Point::new(longitude, latitude).is_some_and(|point| area.measure(point).is_some());
            assert!(is_inside(reach * 0.999) && !is_inside(reach * 1.001), "{area:?} at {latitude}");
        }
    }
}

/// The score and the distance are those of Redis 8.8.0.
#[test]
fn a_position_becomes_the_score_that_redis_gives_it() {
    let mut twins = Twins::new(1);
    let (frames, _) = twins.trace("GEOADD g 13.361389 38.115556 Palermo 15.087269 37.502669 Catania", 200);
    assert!(matches!(events(&frames[0]).nth(1), Some(GeoEvent::GeoInterleaved { score: 3_479_099_956_230_698.0, .. })));
    let (frames, _) = twins.trace("GEODIST g Palermo Catania km", 200);
    assert!(
        matches!(events(&frames[0]).last(), Some(GeoEvent::GeoDistanceMeasured { distance, .. }) if distance == "166.2742")
    );
}

#[test]
fn a_search_among_thousands_is_a_small_frame() {
    let (rng, mut twins) = (&mut Rng::with_seed(1), Twins::new(1));
    (0..4000).for_each(|number| _ = twins.run(&format!("GEOADD g {} {} p{number}", rng.f64(), rng.f64())));
    let mut frame = twins.trace("GEOSEARCH g FROMLONLAT 0.5 0.5 BYRADIUS 40 km", 200).0.remove(0);
    twins.traced.annotate_geo(&mut frame);
    assert!(frame.steps.len() < 60 && matches!(events(&frame).last(), Some(GeoEvent::GeoSearchEnded { .. })));
    assert!((900..1100).contains(&check_plot(&frame, 0, &places(&mut twins, "g"), "a crowd")));
}
