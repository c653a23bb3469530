//! Bitmaps and HyperLogLogs borrow a string, and places a sorted set. Their frames stay true when commands of either
//! kind write the same key.

use fastrand::Rng;
use glasskey_engine::Engine;
use glasskey_protocol::request;
use glasskey_structures::trace::Look;
use glasskey_structures::trace::Subject;

/// `K` is a key, `M` a member, `I` an integer, `N` a small one, `B` a bit and `D` a number of degrees.
const TEMPLATES: [&str; 3] = [
    "SETBIT K I B|SETBIT K N B|GETBIT K I|BITCOUNT K N I BIT|BITPOS K B N|BITOP ONE K K K|SET K I|SET K M|\
     BITFIELD K INCRBY i13 I I GET u8 I OVERFLOW FAIL SET u3 I N|BITFIELD K OVERFLOW FAIL SET u1 I 2|BITFIELD_RO K GET i64 I",
    "PFADD K M|PFADD K M M M M M|PFADD K|PFCOUNT K|PFCOUNT K K|PFMERGE K K|COPY K K REPLACE|SETRANGE K 17 N|DEL K|\
     PFDEBUG DECODE K|SET K HYLL\x01\0\0\0\0\0\0\0\0\0\0\0\x7f\x7f\x3f\x3f",
    "GEOADD K D D M|GEOADD K CH D D M D D M|GEOPOS K M M|GEODIST K M M|GEOSEARCH K FROMLONLAT D D BYRADIUS I km COUNT N ANY|\
     GEORADIUSBYMEMBER K M I km|GEOSEARCHSTORE b K FROMLONLAT D D BYBOX I I km STOREDIST",
];

fn fill_in(template: &str, rng: &mut Rng) -> Vec<Vec<u8>> {
    let word = |word: &str| match word {
        "K" => rng.choice(["a", "a", "b"]).unwrap().into(),
        "M" => format!("m{}", rng.u8(..60)),
        "I" => rng.u16(..1500).to_string(),
        "N" => rng.u8(..13).to_string(),
        "B" => rng.u8(..2).to_string(),
        "D" => (rng.f64() * 9.0).to_string(),
        _ => word.into(),
    };
    template.split(' ').map(word).map(String::into_bytes).collect()
}

#[test]
fn before_plus_writes_is_after_and_tracing_changes_nothing() {
    for seed in 0..24 {
        let rng = &mut Rng::with_seed(seed);
        let templates: Vec<_> = TEMPLATES[seed as usize % TEMPLATES.len()].split('|').collect();
        // The twin runs each command untraced, and only after it has been looked at.
        let (mut traced, mut twin) = (Engine::new(seed, 0), Engine::new(seed, 0));
        let (client, twin_client) = (traced.connect(), twin.connect());
        for round in 0..100 {
            let limits = "CONFIG SET hll-sparse-max-bytes 50 zset-max-listpack-entries N";
            let words = fill_in(if round == 30 { limits } else { rng.choice(&templates).unwrap() }, rng);
            let words: Vec<_> = words.iter().map(Vec::as_slice).collect();
            let context = format!("seed {seed}, {}", words.join(&b' ').escape_ascii());
            let frames = traced.run_traced(client, &words, rng.choice([400, 400, 3]).unwrap());
            for frame in frames.into_iter().filter(|frame| frame.subject == Subject::Key) {
                let key = frame.key.text.as_bytes();
                assert_eq!(frame.before, twin.scene(0, key, Look::SameCellsAs(&frame.before)), "{context}");
                assert_eq!(frame.played(), frame.after, "{context}");
                let mut scene = frame.before.clone();
                for step in &frame.steps {
                    step.writes.iter().for_each(|write| scene.apply(write));
                    assert!(step.focus.iter().all(|spot| scene.row(spot.row).is_some()), "{context}");
                }
            }
            twin.send(twin_client, &request::encode(&words));
            assert_eq!(traced.receive(client), twin.receive(twin_client), "{context}");
            traced.validate();
        }
    }
}
