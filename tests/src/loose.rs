//! Removes from a reply what two real Redis servers would not agree on either.

use glasskey_protocol::value::Reply;

use crate::server::{has_word, name_of};

/// Whether the reply lists a collection in the order of its storage, which is random for a hash table.
pub fn follows_storage_order(args: &[Vec<u8>]) -> bool {
    const NAMES: [&str; 10] =
        ["hgetall", "hkeys", "hvals", "hscan", "smembers", "sscan", "sinter", "sunion", "sdiff", "zscan"];
    NAMES.contains(&name_of(args).as_str())
}

/// Sorts the elements of a command's reply, keeping each field with its value.
pub fn sorted(args: &[Vec<u8>], reply: Reply) -> Reply {
    let name = name_of(args);
    let paired = match name.as_str() {
        "hgetall" | "config" | "zscan" => true,
        "hscan" => !has_word(args, "novalues"),
        "hrandfield" | "zrandmember" => args.len() > 3,
        _ => false,
    };
    match reply {
        Reply::Array(mut page) if name.ends_with("scan") => {
            let elements = page.pop().map(|elements| sort(elements, paired));
            Reply::Array(page.into_iter().chain(elements).collect())
        }
        reply => sort(reply, paired),
    }
}

fn sort(mut reply: Reply, paired: bool) -> Reply {
    match &mut reply {
        // RESP3 nests its pairs, and RESP2 lays them side by side.
        Reply::Array(items) if paired && matches!(items.first(), Some(Reply::Bulk(_))) => {
            let mut pairs: Vec<_> = items.chunks(2).collect();
            pairs.sort();
            *items = pairs.concat();
        }
        Reply::Array(items) | Reply::Set(items) => items.sort(),
        Reply::Map(pairs) => pairs.sort(),
        _ => {}
    }
    reply
}

/// Keeps the form of a reply and hides its strings and scores.
pub fn shape(reply: Reply) -> Reply {
    map_leaves(reply, &|leaf| match leaf {
        Reply::Bulk(_) => label("string"),
        Reply::Double(_) => label("double"),
        other => other,
    })
}

pub fn map_leaves(reply: Reply, change: &impl Fn(Reply) -> Reply) -> Reply {
    let each = |items: Vec<Reply>| items.into_iter().map(|item| map_leaves(item, change)).collect();
    match reply {
        Reply::Array(items) => Reply::Array(each(items)),
        Reply::Set(items) => Reply::Set(each(items)),
        leaf => change(leaf),
    }
}

/// Hides two entries of `HELLO`'s reply: the client's number, and the modules that this build happens to have.
pub fn anonymous_hello(mut reply: Reply) -> Reply {
    let hide = |name: &Reply, value: &mut Reply| {
        if matches!(name, Reply::Bulk(name) if name == b"id" || name == b"modules") {
            *value = label("varies");
        }
    };
    match &mut reply {
        Reply::Map(pairs) => pairs.iter_mut().for_each(|(name, value)| hide(name, value)),
        Reply::Array(items) => items.as_chunks_mut().0.iter_mut().for_each(|[name, value]| hide(name, value)),
        _ => {}
    }
    reply
}

/// Stands in a reply for what was taken out.
pub fn label(text: &str) -> Reply {
    Reply::Status(format!("({text})").into())
}
