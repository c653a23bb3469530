use glasskey_structures::text::Text;
use glasskey_structures::trace::Trace;

use crate::{element, for_seeds};

#[test]
fn behaves_as_a_vector_of_bytes() {
    for_seeds(100, |rng| {
        let (mut model, key_bytes) = (element(rng), rng.usize(..50));
        let mut text = Text::new(&model, key_bytes);
        for _ in 0..10 {
            text.validate(key_bytes);
            assert_eq!(*text.bytes(), model);
            let (offset, data) = (rng.usize(..model.len() + 40), element(rng));
            text.write_at(offset, &data, &mut Trace::off());
            model.resize(model.len().max(offset + data.len()), 0);
            model[offset..][..data.len()].copy_from_slice(&data);
            assert_eq!(text.encoding(), "raw");
        }
    });
}

/// The figures are `val_sds_avail` from `DEBUG SDSLEN` on Redis 8.8.0.
#[test]
fn has_the_spare_room_that_redis_reports() {
    let cases: [(usize, &[usize], usize); 7] = [
        (50, &[], 2),
        (50, &[10], 64),
        (50, &[10, 200], 374),
        (3, &[0], 0),
        (3, &[1], 8),
        (250, &[], 2),
        (120, &[6], 126),
    ];
    for (len, appends, spare) in cases {
        let mut text = Text::new(&vec![b'a'; len], 1);
        for &more in appends {
            text.write_at(text.bytes().len(), &vec![b'b'; more], &mut Trace::off());
        }
        assert_eq!(text.spare(), spare, "{len} bytes and then {appends:?}");
    }
}
