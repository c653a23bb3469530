//! Commands on whole databases and on the server.

use glasskey_protocol::number::Digits;

use crate::commands::prelude::*;
use crate::config::DATABASES;
use crate::persistence;

commands! { COMMANDS, Server;
    "dbsize" |cx, _, out| out.count(cx.keys.dict().len()), 1, "readonly fast", (0, 0, 0),
        "", "O(1)", "Counts the keys in this database.";
    "flushdb" |cx, args, out| flush(cx, args, out, cx.session.db..cx.session.db + 1), -1, "write", (0, 0, 0),
        "[ASYNC|SYNC]", "O(N) for N keys", "Deletes every key in this database.";
    "flushall" |cx, args, out| flush(cx, args, out, 0..DATABASES), -1, "write", (0, 0, 0),
        "[ASYNC|SYNC]", "O(N) for N keys", "Deletes every key in every database.";
    "swapdb" swapdb, 3, "write fast", (0, 0, 0),
        "index1 index2", "O(1), apart from waking clients", "Exchanges the contents of two databases.";
    "time" time, 1, "loading stale fast", (0, 0, 0),
        "", "O(1)", "Gives the server's clock, in Unix seconds and microseconds.";
}

fn flush(cx: &mut Cx, args: &mut Args, out: &mut Out, databases: std::ops::Range<usize>) -> Result {
    // There is no other thread to free memory on, so both modes do the same.
    _ = args.flag("SYNC") || args.flag("ASYNC");
    args.end()?;
    databases.for_each(|db| cx.keys.flush(db, cx.env));
    if args.command == "flushall" && cx.env.config.save_points().next().is_some() {
        persistence::save(cx.keys, cx.env);
    }
    out.ok()
}

fn swapdb(cx: &mut Cx, args: &mut Args, out: &mut Out) -> Result {
    let mut numbers = args.clone();
    numbers.int32().map_err(|_| "invalid first DB index")?;
    numbers.int32().map_err(|_| "invalid second DB index")?;
    cx.keys.swap(args.database()?, args.database()?, cx.env);
    cx.count_change();
    out.ok()
}

fn time(cx: &mut Cx, _: &mut Args, out: &mut Out) -> Result {
    out.array(2)?;
    out.bulk(&Digits::integer(cx.env.now / 1000))?;
    out.bulk(&Digits::integer(cx.env.now % 1000 * 1000))
}
