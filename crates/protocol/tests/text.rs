use glasskey_protocol::text::{argument, command_line, quoted, readable, split_line};

#[test]
fn printable_text_stays_as_it_is() {
    for text in ["排行榜", "山田　太郎", "café", "👩‍💻 ❤️‍🔥 🇳🇴", "שלום", "<b>\"hi\"</b>"]
    {
        assert_eq!(readable(text.as_bytes()), text);
    }
}

#[test]
fn what_cannot_be_seen_is_escaped() {
    assert_eq!(readable(b"\\x41\n\x07\x1b\xff\xe6\x8e"), r"\\x41\n\a\x1b\xff\xe6\x8e");
    assert_eq!(readable("a\u{202e}b\u{a0}c\u{200d}\u{85}".as_bytes()), r"a\xe2\x80\xaeb\xc2\xa0c\xe2\x80\x8d\xc2\x85");
}

#[test]
fn an_argument_is_quoted_only_when_it_must_be() {
    assert_eq!(
        command_line(&["SET", "用户:1", "(5", "", "a b", "#tag", "O'Neil"]),
        r##"SET 用户:1 (5 "" "a b" "#tag" "O'Neil""##
    );
}

#[test]
fn any_bytes_read_back() {
    let mut rng = fastrand::Rng::with_seed(4);
    for _ in 0..5_000 {
        let bytes: Vec<u8> = (0..rng.usize(..6)).map(|_| rng.u8(..)).collect();
        let line = format!("{} {}", argument(&bytes), quoted(&bytes));
        assert_eq!(split_line(line.as_bytes()), Ok(vec![bytes.clone(), bytes]));
    }
}
