//! Messages and logged commands, one to a line.

use glasskey_protocol::text::command_line;
use glasskey_protocol::value::Reply;

use crate::loose::label;
use crate::server::{Answer, Args};

fn lines(lines: impl Iterator<Item = String>) -> Answer {
    let lines: Vec<_> = lines.map(|line| Reply::Status(line.into())).collect();
    Answer::Reply(if lines.is_empty() { label("nothing") } else { Reply::Array(lines) })
}

fn words(parts: Vec<Reply>) -> Args {
    let word =
        |part| if let Reply::Bulk(bytes) = part { bytes } else { Answer::Reply(part).text().replace(' ', "").into() };
    parts.into_iter().map(word).collect()
}

pub fn messages(messages: Vec<Answer>) -> Answer {
    lines(messages.into_iter().map(|message| match message {
        Answer::Reply(Reply::Array(parts)) => command_line(&words(parts)),
        Answer::Reply(Reply::Push(parts)) => format!("(push) {}", command_line(&words(parts))),
        other => other.text(),
    }))
}

pub fn commands(log: &[u8]) -> Answer {
    messages(Reply::decode_all(log).expect("a log of whole commands").into_iter().map(Answer::Reply).collect())
}
