//! Keyspace notifications: changes to keys, published on channels if `notify-keyspace-events` asks for them.

use crate::config::Setting;
use crate::context::Env;
use crate::pubsub::Topic;

/// The setting's letters, in the order Redis prints them. Each stands for the bit at its index.
const LETTERS: &[u8] = b"g$lshzxetdanocKEmSTIV";
/// `A` stands for the classes up to `a`.
const ALL: i64 = (1 << Class::New as u8) - 1;

/// A kind of event.
#[derive(Clone, Copy)]
pub enum Class {
    Generic,
    String,
    List,
    Set,
    Hash,
    Zset,
    Expired,
    Evicted,
    Stream,
    Module,
    New = 11,
    Overwritten,
    TypeChanged,
    Miss = 16,
}

/// A family of channels.
#[derive(Clone, Copy)]
enum Channel {
    Keyspace = 14,
    Keyevent,
}

/// The setting's value, if every letter means something.
pub fn parse_setting(text: &[u8]) -> Option<i64> {
    let bits = |&letter| if letter == b'A' { Some(ALL) } else { Some(1 << LETTERS.iter().position(|&l| l == letter)?) };
    text.iter().try_fold(0, |value, letter| Some(value | bits(letter)?))
}

pub fn setting_text(value: i64) -> String {
    // With `A`, Redis leaves out `n`, `o` and `c` too, though `A` does not include them.
    let (all, first) = if value & ALL == ALL { ("A", Channel::Keyspace as usize) } else { ("", 0) };
    let letters =
        (first..LETTERS.len()).filter(|index| value >> index & 1 == 1).map(|index| char::from(LETTERS[index]));
    all.chars().chain(letters).collect()
}

impl Env {
    #[inline]
    fn wants(&self, bit: u8) -> bool {
        self.config.get(Setting::KeyspaceEvents) >> bit & 1 == 1
    }

    #[inline]
    pub fn notify(&mut self, class: Class, event: &str, db: usize, key: &[u8]) {
        if self.wants(class as u8) {
            self.announce(Channel::Keyspace, "keyspace", db, key, event.as_bytes());
            self.announce(Channel::Keyevent, "keyevent", db, event.as_bytes(), key);
        }
    }

    fn announce(&mut self, channel: Channel, prefix: &str, db: usize, subject: &[u8], payload: &[u8]) {
        if self.wants(channel as u8) {
            self.publish(Topic::Channel, &[format!("__{prefix}@{db}__:").as_bytes(), subject].concat(), payload);
        }
    }
}
