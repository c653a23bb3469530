//! `CLIENT LIST` and `CLIENT INFO`.

use crate::client::{ClientId, Session};
use crate::commands::prelude::*;
use crate::context::Env;
use crate::pubsub::Topic;

/// The made-up address at which every client reached the server.
pub const LOCAL_ADDRESS: &str = "127.0.0.1:6379";

#[derive(Clone, Copy, PartialEq)]
pub enum ClientType {
    Normal,
    Subscriber,
    /// A replica or a master, which no client ever is.
    Server,
}

impl ClientType {
    pub fn named(name: &[u8]) -> Result<Self> {
        match &name.to_ascii_lowercase()[..] {
            b"normal" => Ok(Self::Normal),
            b"pubsub" => Ok(Self::Subscriber),
            b"master" | b"replica" | b"slave" => Ok(Self::Server),
            _ => Err(Error::quoting("Unknown client type '", name, "'")),
        }
    }

    pub fn of(id: ClientId, env: &Env) -> Self {
        if env.subscriptions.has_any(id) { Self::Subscriber } else { Self::Normal }
    }
}

/// The open connections, oldest first.
pub fn sessions<'a>(cx: &'a Cx) -> impl Iterator<Item = &'a Session> {
    let (older, newer) = (cx.others.range(..cx.session.id), cx.others.range(cx.session.id..));
    let all = older.map(|(_, client)| &client.session).chain([&*cx.session]);
    all.chain(newer.map(|(_, client)| &client.session)).filter(|session| !session.closed)
}

pub fn info(cx: &mut Cx, _: &mut Args, out: &mut Out) -> Result {
    out.verbatim(&line(cx, cx.session, out.is_resp3()))
}

pub fn list(cx: &mut Cx, args: &mut Args, out: &mut Out) -> Result {
    let listed: Vec<_> = if args.len() == 2 && args.flag("TYPE") {
        let wanted = ClientType::named(args.bytes()?)?;
        sessions(cx).filter(|session| ClientType::of(session.id, cx.env) == wanted).collect()
    } else if args.len() >= 2 && args.flag("ID") {
        let ids = args.rest().iter().map(|id| args::integer(id).map_err(|_| "Invalid client ID".into()));
        let ids = ids.collect::<Result<Vec<_>>>()?;
        ids.into_iter().filter_map(|id| sessions(cx).find(|session| i64::from(session.id) == id)).collect()
    } else {
        args.end()?;
        sessions(cx).collect()
    };
    let mut text = String::new();
    for session in listed {
        text += &line(cx, session, out.is_resp3());
        if text.len() > cx.env.config.longest_string() {
            return Err("the list of clients would be longer than proto-max-bulk-len".into());
        }
    }
    out.verbatim(&text)
}

/// Redis's fields, in its order. Those about buffers that Glasskey does not have are 0.
fn line(cx: &Cx, session: &Session, caller_has_resp3: bool) -> String {
    let Session { id, db, record, .. } = session;
    let other = cx.others.get(id);
    let text = |bytes| str::from_utf8(bytes).expect("names are checked to be printable");
    let (name, library, version) = (text(&session.name), text(&record.library_name), text(&record.library_version));
    let [age, idle] = [record.connected_at, record.active_at].map(|time| cx.env.now / 1000 - time / 1000);
    let flags = flags(session, other.is_some_and(|client| client.is_waiting()), cx.env);
    let [sub, psub, ssub] = Topic::ALL.map(|topic| cx.env.subscriptions.of(*id, topic).len());
    let multi = session.transaction.as_ref().map_or(-1, |transaction| transaction.queued.len() as i64);
    // Once `EXEC` is sure to fail, Redis stops watching.
    let watch = if cx.env.watchers.is_disturbed(*id) { 0 } else { cx.env.watchers.keys_of(*id).len() };
    let (qbuf, unread) = (record.buffered, other.map_or(0, |client| client.replies.len()));
    let command = record.last_command.map_or("NULL", |command| command.name);
    let resp = if other.map_or(caller_has_resp3, |client| client.replies.is_resp3()) { 3 } else { 2 };
    format!(
        "id={id} addr={} laddr={LOCAL_ADDRESS} fd=-1 name={name} age={age} idle={idle} flags={flags} db={db} \
         sub={sub} psub={psub} ssub={ssub} multi={multi} watch={watch} qbuf={qbuf} qbuf-free=0 argv-mem=0 multi-mem=0 \
         rbs=0 rbp=0 obl={unread} oll=0 omem=0 omem-shared=0 omem-unshared=0 tot-mem={} events=r cmd={command} \
         user=default redir=-1 resp={resp} lib-name={library} lib-ver={version} io-thread=0 \
         tot-net-in={} tot-net-out={} tot-cmds={}\n",
        session.address(),
        qbuf + unread,
        record.bytes_in,
        record.bytes_out,
        record.commands,
    )
}

fn flags(session: &Session, is_waiting: bool, env: &Env) -> String {
    let letters = [
        ('O', env.stats.monitors.contains(&session.id)),
        ('P', env.subscriptions.has_any(session.id)),
        ('x', session.transaction.is_some() || session.never_blocks),
        ('b', is_waiting),
        ('d', env.watchers.is_disturbed(session.id)),
        ('e', session.no_evict),
        ('T', session.no_touch),
    ];
    let flags: String = letters.iter().filter(|(_, is_set)| *is_set).map(|(letter, _)| letter).collect();
    if flags.is_empty() { "N".into() } else { flags }
}
