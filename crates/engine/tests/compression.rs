//! LZF at the edge of being worth it, where the output only just fits, or only just does not.

use glasskey_engine::Engine;
use glasskey_protocol::request;

#[test]
fn barely_compressible_strings_survive_a_snapshot() {
    let (mut engine, mut rng) = (Engine::new(1, 0), fastrand::Rng::with_seed(1));
    let client = engine.connect();
    for len in 200..400 {
        for tail in 2..8 {
            // Noise, with a single repeat close to the end.
            let mut text: Vec<u8> = (0..len + 3 + tail).map(|_| rng.u8(..)).collect();
            text.copy_within(10..13, len);
            engine.send(client, &request::encode(&[&b"SET"[..], format!("{len}:{tail}").as_bytes(), &text]));
        }
    }
    engine.receive(client);
    let digest = |engine: &mut Engine| {
        engine.send(client, b"DEBUG DIGEST\n");
        engine.receive(client)
    };
    let before = digest(&mut engine);
    engine.load_rdb(&engine.save_rdb()).unwrap();
    assert_eq!(digest(&mut engine), before);
}
