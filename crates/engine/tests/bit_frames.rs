//! The frames of bitmaps, Bloom filters and strings' headers tell the truth, and their figures are those of the reply.

use fastrand::Rng;
use glasskey_engine::{ClientId, Engine, Frame};
use glasskey_protocol::request;
use glasskey_structures::trace::topics::bitmap::{BitStretch, BitmapAside, BitmapCell, BitmapEvent, BitmapHeader};
use glasskey_structures::trace::topics::bloom::{BloomCell, BloomEvent, BloomVerdict};
use glasskey_structures::trace::{Aside, Cell, Event, Header, Look, Subject};

/// `K` is a key, `M` an item, `I` an integer, `N` a small one, `B` a bit and `O` an operation on several sources.
const BITMAP: &str = "SETBIT K I B|SETBIT K I 1|SETBIT K N B|GETBIT K I|BITCOUNT K|BITCOUNT K N I BIT|BITCOUNT K N -N|\
    BITPOS K B|BITPOS K B N|BITPOS K B N I BIT|BITOP O K K K|BITOP O K K K c|BITOP NOT K K|SET K I|SET K 排行榜|APPEND K M|\
    SETRANGE K N M|DEL K|PFADD K M|BITFIELD K INCRBY i13 I I GET u8 I OVERFLOW FAIL SET u3 I N|BITFIELD_RO K GET i64 I|\
    BITFIELD K OVERFLOW SAT INCRBY u5 N -N SET i64 I -I";
const BLOOM: &str = "BF.ADD K M|BF.ADD K M|BF.MADD K M M M|BF.EXISTS K M|BF.MEXISTS K M M|BF.CARD K|BF.INFO K|DEL K|\
    BF.RESERVE K 0.2 2|BF.RESERVE K 0.1 3 NONSCALING|BF.RESERVE K 0.0001 I|BF.INSERT K CAPACITY 1 EXPANSION 1 ITEMS M M M M";

fn fill_in(template: &str, range: u32, rng: &mut Rng) -> String {
    let word = |word: &str| match word {
        "K" => rng.choice(["a", "a", "b"]).unwrap().into(),
        "M" => format!("m{}", rng.u8(..40)),
        "I" | "-I" => word.replace('I', &rng.u32(..range).to_string()),
        "N" | "-N" => word.replace('N', &rng.u8(..13).to_string()),
        "B" => rng.u8(..2).to_string(),
        "O" => rng.choice(["AND", "OR", "XOR", "DIFF", "DIFF1", "ANDOR", "ONE"]).unwrap().into(),
        _ => word.into(),
    };
    template.split(' ').map(word).collect::<Vec<_>>().join(" ")
}

struct Session(Engine, ClientId);

impl Session {
    fn new() -> Self {
        let mut engine = Engine::new(1, 0);
        let client = engine.connect();
        Self(engine, client)
    }

    fn run(&mut self, line: &str) -> Vec<u8> {
        self.0.send(self.1, &request::encode(&line.split(' ').collect::<Vec<_>>()));
        self.0.receive(self.1)
    }

    fn trace(&mut self, line: &str, max_steps: usize) -> (Vec<Frame>, Vec<u8>) {
        let words: Vec<_> = line.split(' ').map(str::as_bytes).collect();
        (self.0.run_traced(self.1, &words, max_steps), self.0.receive(self.1))
    }

    /// A key's string as binary digits.
    fn digits(&mut self, key: &str) -> String {
        let reply = self.run(&format!("GETRANGE {key} 0 -1"));
        let start = reply.iter().position(|&byte| byte == b'\n').unwrap() + 1;
        reply[start..reply.len() - 2].iter().map(|byte| format!("{byte:08b}")).collect()
    }
}

/// Plays random commands beside an untraced twin. `check` gets each frame with both sessions, the twin one command behind.
fn play(templates: &str, mut check: impl FnMut(&str, &mut Frame, [&mut Session; 2])) {
    let templates: Vec<_> = templates.split('|').collect();
    for seed in 0..12 {
        let (rng, mut traced, mut twin) = (&mut Rng::with_seed(seed), Session::new(), Session::new());
        for _ in 0..80 {
            let line = fill_in(rng.choice(&templates).unwrap(), [100, 500, 4000][seed as usize % 3], rng);
            let is_capped = rng.u8(..8) == 0;
            let (mut frames, reply) = traced.trace(&line, if is_capped { 2 } else { 400 });
            frames.retain(|frame| matches!(frame.subject, Subject::Key | Subject::Combination));
            for frame in &mut frames {
                assert_eq!(frame.played(), frame.after, "{line}");
                if frame.subject == Subject::Key {
                    assert_eq!(frame.before, twin.0.scene(0, &frame.name, Look::SameCellsAs(&frame.before)), "{line}");
                }
                check(&line, frame, [&mut twin, &mut traced]);
            }
            let told: Vec<_> =
                frames.iter().flat_map(|frame| &frame.steps).filter_map(|it| answer(&it.event)).collect();
            if !is_capped && !told.is_empty() {
                let lines = String::from_utf8_lossy(&reply).into_owned();
                let answers = lines.lines().filter(|line| !line.starts_with('*'));
                let answers: Vec<_> = answers.map(|line| line.strip_prefix(':').unwrap_or("none")).collect();
                assert_eq!(without_reads_for_writes(told), answers, "{line}");
            }
            assert_eq!(reply, twin.run(&line), "{line}");
            traced.0.validate();
        }
        assert_eq!(traced.0.save_rdb(), twin.0.save_rdb());
    }
}

/// The part of the reply that a step gives, and whether the step is a field's write.
fn answer(event: &Event) -> Option<(String, bool)> {
    let figure = match event {
        Event::Bitmap(BitmapEvent::BitReached { old, .. }) => old.to_string(),
        Event::Bitmap(BitmapEvent::BitsCounted { ones, .. }) => ones.to_string(),
        Event::Bitmap(BitmapEvent::BitFound { span, .. }) => span.first.to_string(),
        Event::Bitmap(BitmapEvent::BitNotFound { .. }) => "-1".into(),
        Event::Bitmap(BitmapEvent::BitopStored { bytes, .. }) => bytes.to_string(),
        Event::Bitmap(BitmapEvent::BitFieldRead { value, .. }) => value.clone(),
        Event::Bitmap(BitmapEvent::BitFieldWritten { old, increment, new, .. }) => {
            let reply = new.as_ref().map(|new| if increment.is_some() { new } else { old });
            return Some((reply.map_or("none", String::as_str).into(), true));
        }
        Event::Bloom(BloomEvent::BloomAnswered { verdict, .. }) => {
            u8::from(matches!(verdict, BloomVerdict::Maybe | BloomVerdict::Added)).to_string()
        }
        Event::Bloom(BloomEvent::BloomRefused { .. }) => "none".into(),
        _ => return None,
    };
    Some((figure, false))
}

/// A field is read before it is written, and only the write replies.
fn without_reads_for_writes(told: Vec<(String, bool)>) -> Vec<String> {
    let precedes_write = |at: usize| told.get(at + 1).is_some_and(|(_, is_write)| *is_write);
    (0..told.len()).filter(|&at| !precedes_write(at)).map(|at| told[at].0.clone()).collect()
}

fn byte_of(digits: &str, index: usize) -> &str {
    digits.get(8 * index..8 * index + 8).unwrap_or("00000000")
}

fn check_survey(frame: &Frame, at: usize, digits: &str, line: &str) {
    let survey = frame.asides.iter().rev().find_map(|aside| match aside {
        Aside::Bitmap(BitmapAside::BitmapSurvey { position, bytes, ones, stretches }) if *position <= at => {
            Some((*bytes, *ones, stretches))
        }
        _ => None,
    });
    let (len, ones, stretches) = survey.expect(line);
    assert_eq!(8 * len, digits.len(), "{line}");
    assert!(ones.map_or(at == 0, |ones| ones as usize == digits.matches('1').count()), "{line}");
    let mut next = 0;
    for BitStretch { index, bytes, bits, ones } in stretches {
        let held: String = (*index..index + bytes).map(|index| byte_of(digits, index)).collect();
        assert_eq!(*index, next, "{line}");
        assert!(bits.as_ref().is_none_or(|bits| *bits == held), "{line}");
        assert!(ones.is_none_or(|ones| ones as usize == held.matches('1').count()), "{line}");
        next += bytes;
    }
    assert!(next >= len && stretches.len() < 100, "{line}");
}

#[test]
fn the_drawn_bits_are_the_strings_bits_before_and_after() {
    play(BITMAP, |line, frame, [before, after]| {
        if frame.subject == Subject::Key {
            after.0.annotate_string(frame, true);
            for (at, scene, session) in [(0, &frame.before, before), (frame.steps.len(), &frame.after, after)] {
                if scene.form.is_some() {
                    check_survey(frame, at, &session.digits(&frame.key.text), line);
                }
            }
            return;
        }
        let row = &frame.after.rows[0];
        let Header::Bitmap(BitmapHeader::Bitop { sources, destination, .. }) = &row.header else { panic!("{line}") };
        let inputs: Vec<_> = sources.iter().map(|source| before.digits(&source.key.text)).collect();
        let output = after.digits(&destination.text);
        for placed in &row.cells {
            let Cell::Bitmap(BitmapCell::BitopColumn { sources, result }) = &placed.cell else { panic!("{line}") };
            assert_eq!(*sources, inputs.iter().map(|input| byte_of(input, placed.index)).collect::<Vec<_>>(), "{line}");
            assert_eq!(result.as_deref(), Some(byte_of(&output, placed.index)), "{line}");
        }
    });
}

#[test]
fn each_probe_lights_a_bit_that_is_as_its_step_says() {
    play(BLOOM, |line, frame, _| {
        let mut scene = frame.before.clone();
        for step in &frame.steps {
            step.writes.iter().for_each(|write| scene.apply(write));
            let (walk, offset, is_set) = match &step.event {
                Event::Bloom(BloomEvent::BloomTested { walk, offset, is_set }) => (walk, *offset as usize, *is_set),
                Event::Bloom(BloomEvent::BloomBitSet { walk, offset, .. }) => (walk, *offset as usize, true),
                _ => continue,
            };
            let cell = |row: usize, index| &scene.rows[row].cells.iter().find(|it| it.index == index).expect(line).cell;
            let Cell::Bloom(BloomCell::BloomLayer { layer }) = cell(0, walk.layer) else { panic!("{line}") };
            let word = layer.first_word + offset / 64;
            let Cell::Bloom(BloomCell::BloomWord { bits }) = cell(1, word) else { panic!("{line}") };
            assert_eq!((step.focus[0].index, bits.as_bytes()[offset % 64] == b'1'), (word, is_set), "{line}");
        }
    });
}

/// The length and the spare room are those of `DEBUG SDSLEN` on Redis 8.8.0; the header is what its allocation leaves.
#[test]
fn a_header_has_the_figures_of_redis() {
    let mut session = Session::new();
    let text = |len: usize| "x".repeat(len);
    for (line, header_bytes, len, spare) in [
        ("SET a hello".into(), 3, 5, 3),
        (format!("APPEND a {}", text(7)), 3, 12, 16),
        (format!("APPEND a {}", text(16)), 3, 28, 0),
        ("APPEND a x".into(), 3, 29, 31),
        (format!("APPEND a {}", text(100)), 5, 129, 185),
        (format!("APPEND a {}", text(200)), 5, 329, 433),
        (format!("APPEND a {}", text(40_000)), 9, 40_329, 41_581),
        ("SET k ".into(), 3, 0, 0),
        (format!("SET k {}", text(40)), 3, 40, 0),
        (format!("SET k {}", text(41)), 3, 41, 3),
        (format!("SET k {}", text(253)), 5, 253, 61),
        ("SETRANGE wide 65529 x".into(), 5, 65_530, 0),
        ("SET kkkkkkkkkk hello".into(), 3, 5, 2),
        ("SETRANGE g 3 j".into(), 1, 4, 0),
        ("SETRANGE c 12499999 x".into(), 9, 12_500_000, 82_902),
        ("SETRANGE c 12582912 x".into(), 9, 12_582_913, 2_097_141),
    ] {
        let mut frame = session.trace(&line, 400).0.into_iter().find(|frame| frame.subject == Subject::Key).unwrap();
        session.0.annotate_string(&mut frame, false);
        let Some(Aside::Bitmap(BitmapAside::TextHeader { fields, spare: drawn, .. })) = frame.asides.last() else {
            panic!("{line:.30}")
        };
        let values: Vec<_> = fields.iter().filter_map(|field| field.value).collect();
        let expected = if header_bytes == 1 { vec![len << 3] } else { vec![len, len + spare] };
        assert_eq!((&values[..expected.len()], *drawn), (&expected[..], Some(spare)), "{line:.30}");
        assert_eq!(fields.iter().map(|field| field.bytes).sum::<usize>(), header_bytes, "{line:.30}");
    }
}

#[test]
fn a_very_long_string_is_counted_only_by_the_command_that_made_it() {
    let mut session = Session::new();
    let mut survey = |line: &str| {
        let mut frame = session.trace(line, 50).0.into_iter().find(|frame| frame.subject == Subject::Key).unwrap();
        session.0.annotate_string(&mut frame, true);
        let Some(Aside::Bitmap(BitmapAside::BitmapSurvey { ones, stretches, .. })) = frame.asides.pop() else {
            panic!("{line} has no survey");
        };
        (ones, stretches)
    };
    for line in ["SETBIT k 99999999 1", "GETBIT k 0", "SETBIT long 199999999 1"] {
        assert_eq!(survey(line).0, Some(1.0), "{line}");
    }
    survey("SETBIT long 99999999 1");
    survey("SETBIT long 8000 1");
    let (ones, stretches) = survey("GETBIT long 0");
    let holding = |byte| stretches.iter().rfind(|stretch| stretch.index <= byte).unwrap();
    assert_eq!((ones, holding(99999999 / 8).ones), (None, None), "what was not read is not called zero");
    assert_eq!([1000, 199999999 / 8].map(|byte| holding(byte).bits.as_deref()), [Some("10000000"), Some("00000001")]);
}
