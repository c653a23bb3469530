//! What the transcripts cannot show of clients: replies that never come, made-up addresses, and the supplied clock.

use glasskey_engine::{ClientId, Engine};

const START: i64 = 1_800_000_000_000;

fn start<const N: usize>() -> (Engine, [ClientId; N]) {
    let mut engine = Engine::new(1, START);
    let clients = std::array::from_fn(|_| engine.connect());
    (engine, clients)
}

/// What the client then receives, with a space for each line break.
fn say(engine: &mut Engine, client: ClientId, lines: &str) -> String {
    engine.send(client, format!("{lines}\n").as_bytes());
    String::from_utf8(engine.receive(client)).unwrap().replace("\r\n", " ").trim_end().into()
}

fn field<'a>(text: &'a str, name: &str) -> &'a str {
    text.split_whitespace().find_map(|word| word.strip_prefix(name)).unwrap_or_else(|| panic!("no {name} in {text}"))
}

#[test]
fn replies_can_be_skipped_or_switched_off() {
    let (mut engine, [me]) = start();
    assert_eq!(say(&mut engine, me, "CLIENT REPLY SKIP\nINCR n\nINCR n"), ":2");
    assert_eq!(say(&mut engine, me, "CLIENT REPLY SKIP\nCLIENT REPLY SKIP\nINCR n\nINCR n"), ":4");
    assert_eq!(say(&mut engine, me, "CLIENT REPLY OFF\nINCR n\nNOSUCH\nCLIENT REPLY SKIP\nINCR n\nINCR n"), "");
    assert_eq!(say(&mut engine, me, "CLIENT REPLY ON\nINCR n"), "+OK :8");
    assert_eq!(say(&mut engine, me, "CLIENT REPLY OFF\nRESET"), "+RESET");
}

#[test]
fn a_skipped_reply_stays_skipped_however_its_wait_ends() {
    let (mut engine, [me, other]) = start();
    say(&mut engine, me, "CLIENT REPLY SKIP\nBLPOP l 0\nECHO served\nCLIENT REPLY SKIP\nBLPOP l 1\nECHO late");
    say(&mut engine, other, "RPUSH l a");
    engine.set_time(START + 1000);
    assert_eq!(say(&mut engine, me, ""), "$6 served $4 late");
}

#[test]
fn messages_come_while_replies_are_off() {
    let (mut engine, [me, other]) = start();
    assert_eq!(say(&mut engine, me, "CLIENT REPLY OFF\nSUBSCRIBE c\nSUBSCRIBE\nPING"), "*3 $9 subscribe $1 c :1");
    say(&mut engine, other, "PUBLISH c hi");
    assert_eq!(say(&mut engine, me, ""), "*3 $7 message $1 c $2 hi");
}

#[test]
fn a_client_is_killed_by_its_own_address_or_number() {
    let (mut engine, [me, first, second, third]) = start();
    let address = field(&say(&mut engine, first, "CLIENT INFO"), "addr=").to_owned();
    assert_eq!(say(&mut engine, me, &format!("CLIENT KILL {address}\nCLIENT KILL ADDR {address}")), "+OK :0");
    assert_eq!(say(&mut engine, me, &format!("CLIENT KILL ID {second}\nCLIENT LIST ID {second}")), ":1 $0");
    assert_eq!([first, second, third].map(|client| engine.is_open(client)), [false, false, true]);
}

#[test]
fn a_closed_client_holds_nothing_even_before_it_is_disconnected() {
    let (mut engine, [me, killed, quitter]) = start();
    say(&mut engine, killed, "HELLO 3\nWATCH k\nSUBSCRIBE c\nBLPOP l 5\nSET later 1");
    say(&mut engine, quitter, "WATCH k\nMONITOR\nQUIT");
    assert_eq!(field(&say(&mut engine, me, &format!("CLIENT LIST ID {killed}")), "flags="), "Pb");
    let after = say(&mut engine, me, "CLIENT KILL SKIPME yes\nRPUSH l a\nLLEN l\nPUBLISH c hi\nEXISTS later");
    assert_eq!(after, ":1 :1 :1 :0 :0");
    let info = say(&mut engine, me, "INFO clients");
    let counts = ["connected_clients:", "blocked_clients:", "total_watched_keys:"].map(|name| field(&info, name));
    assert_eq!(counts, ["1", "0", "0"]);
    engine.set_time(START + 9000);
    assert_eq!([killed, quitter].map(|client| engine.receive(client)), [b""; 2]);
}

#[test]
fn an_unblocked_client_gets_a_timeout_or_an_error_and_goes_on() {
    let (mut engine, [me, waiter]) = start();
    say(&mut engine, waiter, "BLPOP l 0\nBLPOP l 0\nPING");
    let unblock = format!("CLIENT UNBLOCK {waiter}");
    for line in [&unblock, &format!("{unblock} ERROR")] {
        assert_eq!(say(&mut engine, me, line), ":1");
    }
    assert_eq!(say(&mut engine, me, &unblock), ":0");
    assert_eq!(say(&mut engine, waiter, ""), "*-1 -UNBLOCKED client unblocked via CLIENT UNBLOCK +PONG");
    let counts = say(&mut engine, me, "INFO commandstats");
    assert_eq!(field(&counts, "cmdstat_blpop:"), "calls=2,usec=0,usec_per_call=0.00,rejected_calls=0,failed_calls=1");
}

#[test]
fn a_monitor_sees_each_command_once_with_its_time_and_origin_and_no_secret() {
    let (mut engine, [monitor, me, other]) = start();
    engine.set_time(START + 5);
    assert_eq!(say(&mut engine, monitor, "MONITOR\nMONITOR"), "+OK");
    say(&mut engine, me, "SELECT 2\nAUTH default pass\nCONFIG GET hz\nNOSUCH\nMULTI\nECHO \"a\\n\"\nEXEC\nBLPOP l 0");
    say(&mut engine, other, "HELLO 2 AUTH default pass SETNAME n\nSELECT 2\nRPUSH l a");
    let lines = [
        r#"[2 127.0.0.1:50002] "SELECT" "2""#,
        r#"[2 127.0.0.1:50002] "AUTH" "(redacted)" "(redacted)""#,
        r#"[2 127.0.0.1:50002] "MULTI""#,
        r#"[2 127.0.0.1:50002] "ECHO" "a\n""#,
        r#"[2 127.0.0.1:50002] "EXEC""#,
        r#"[2 127.0.0.1:50002] "BLPOP" "l" "0""#,
        r#"[0 127.0.0.1:50003] "HELLO" "2" "AUTH" "(redacted)" "(redacted)" "SETNAME" "n""#,
        r#"[2 127.0.0.1:50003] "SELECT" "2""#,
        r#"[2 127.0.0.1:50003] "RPUSH" "l" "a""#,
    ];
    assert_eq!(say(&mut engine, monitor, ""), lines.map(|line| format!("+1800000000.005000 {line}")).join(" "));
    assert_eq!(say(&mut engine, monitor, "RESET\nPING"), "+RESET +PONG");
}

#[test]
fn a_monitor_sees_a_script_before_its_commands() {
    let (mut engine, [monitor, me]) = start();
    say(&mut engine, monitor, "MONITOR");
    say(&mut engine, me, "EVAL redis.call(ARGV[1]) 0 ping");
    let lines = [r#"[0 127.0.0.1:50002] "EVAL" "redis.call(ARGV[1])" "0" "ping""#, r#"[0 lua] "ping""#];
    assert_eq!(say(&mut engine, monitor, ""), lines.map(|line| format!("+1800000000.000000 {line}")).join(" "));
}

#[test]
fn info_measures_the_pace_and_the_deadlines_by_the_supplied_clock() {
    let (mut engine, [me]) = start();
    say(&mut engine, me, &format!("SET a v PX 3000\nSET b v PX 5000{}", "\nPING".repeat(8)));
    engine.set_time(START + 2000);
    let info = say(&mut engine, me, "INFO");
    let fields = ["uptime_in_seconds:", "instantaneous_ops_per_sec:", "db0:"].map(|name| field(&info, name));
    assert_eq!(fields, ["2", "5", "keys=2,expires=2,avg_ttl=2000,subexpiry=0"]);
}

#[test]
fn the_slow_log_keeps_the_newest_entries_abridged_and_without_secrets() {
    let (mut engine, [me]) = start();
    say(&mut engine, me, "CLIENT SETNAME n\nPING\nDEBUG SLEEP 0.25");
    let entry = "*1 *6 :0 :1800000000 :250000 *3 $5 DEBUG $5 SLEEP $4 0.25 $15 127.0.0.1:50001 $1 n";
    assert_eq!(say(&mut engine, me, "SLOWLOG GET"), entry);

    say(&mut engine, me, "CONFIG SET slowlog-log-slower-than 0 slowlog-max-len 2\nCONFIG SET masterauth pass");
    say(&mut engine, me, &format!("RPUSH l {}{}", "x".repeat(130), " y".repeat(31)));
    let log = say(&mut engine, me, "SLOWLOG GET");
    assert!(log.starts_with("*2 *6 :3 "), "{log}");
    for part in ["xx... (2 more bytes) $1 y", "y $22 ... (3 more arguments)", "masterauth $10 (redacted)"] {
        assert!(log.contains(part), "{part} in {log}");
    }
}

#[test]
fn a_client_that_does_not_read_its_messages_is_closed() {
    let (mut engine, [me, reader, deaf, monitor]) = start();
    say(&mut engine, me, "CONFIG SET client-output-buffer-limit \"pubsub 1000 0 0\"");
    for (client, line) in [(reader, "SUBSCRIBE c"), (deaf, "SUBSCRIBE c"), (monitor, "MONITOR")] {
        say(&mut engine, client, line);
    }
    let mut publish = || (say(&mut engine, me, &format!("PUBLISH c {}", "m".repeat(400))), engine.receive(reader)).0;
    assert_eq!([publish(), publish(), publish(), publish()], [":2", ":2", ":2", ":1"]);
    assert_eq!([reader, deaf, monitor].map(|client| engine.is_open(client)), [true, false, false]);
    assert_eq!(engine.receive(deaf), b"");
}

#[test]
fn a_client_whose_input_piles_up_is_closed() {
    let (mut engine, [me]) = start();
    say(&mut engine, me, "CONFIG SET client-query-buffer-limit 1mb\nBLPOP l 0");
    engine.send(me, &vec![b'\n'; 1 << 20]);
    assert!(engine.is_open(me));
    engine.send(me, b"\n");
    assert!(!engine.is_open(me));
}

#[test]
fn only_a_client_with_no_reason_to_be_idle_times_out() {
    let (mut engine, clients @ [idle, busy, waiter, subscriber]) = start();
    say(&mut engine, idle, "CONFIG SET timeout 2");
    say(&mut engine, waiter, "BLPOP l 0");
    say(&mut engine, subscriber, "SUBSCRIBE c");
    engine.set_time(START + 2000);
    say(&mut engine, busy, "PING");
    assert!(engine.is_open(idle));
    engine.set_time(START + 3000);
    assert_eq!(clients.map(|client| engine.is_open(client)), [false, true, true, true]);
}

#[test]
fn a_client_past_maxclients_is_turned_away() {
    let (mut engine, [me, other]) = start();
    say(&mut engine, me, "CONFIG SET maxclients 2");
    let late = engine.connect();
    assert_eq!(say(&mut engine, late, "PING"), "-ERR max number of clients reached");
    say(&mut engine, other, "QUIT");
    let later = engine.connect();
    assert_eq!(field(&say(&mut engine, later, "INFO"), "rejected_connections:"), "1");
}

#[test]
fn a_pause_of_everything_ends_by_the_clock_and_keeps_the_order_of_arrival() {
    let (mut engine, [me, first, second]) = start();
    assert_eq!(say(&mut engine, me, "CLIENT PAUSE 500\nCLIENT UNPAUSE"), "+OK");
    assert_eq!([second, first].map(|client| say(&mut engine, client, "INCR n\nINCR n")), ["", ""]);
    engine.set_time(START + 499);
    assert_eq!(say(&mut engine, second, ""), "");
    engine.set_time(START + 500);
    assert_eq!([me, second, first].map(|client| say(&mut engine, client, "")), ["+OK", ":1 :2", ":3 :4"]);
}

#[test]
fn a_pause_of_writes_holds_only_a_transaction_that_writes() {
    let (mut engine, [me, reader, writer]) = start();
    say(&mut engine, writer, "MULTI\nINCR n");
    say(&mut engine, me, "CLIENT PAUSE 500 WRITE");
    assert_eq!(say(&mut engine, writer, "EXEC"), "");
    assert_eq!(say(&mut engine, reader, "MULTI\nGET n\nEXEC"), "+OK +QUEUED *1 $-1");
    say(&mut engine, me, "CLIENT UNPAUSE");
    assert_eq!(say(&mut engine, writer, ""), "*1 :1");
    assert_eq!(field(&say(&mut engine, writer, "CLIENT INFO"), "tot-cmds="), "3");
}

#[test]
fn a_password_is_binary() {
    let (mut engine, [me]) = start();
    say(&mut engine, me, "CONFIG SET requirepass \"a\\x00\\xff\"\nRESET");
    assert!(say(&mut engine, me, "AUTH a").starts_with("-WRONGPASS"));
    assert_eq!(say(&mut engine, me, "AUTH \"a\\x00\\xff\""), "+OK");
}

#[test]
fn docs_turn_a_syntax_line_into_arguments() {
    let (mut engine, [me]) = start();
    let docs = say(&mut engine, me, "COMMAND DOCS mset expire sort");
    let docs: Vec<_> = docs.split(' ').filter(|word| !word.starts_with(['$', '*'])).collect();
    let parts = [
        "type block flags +multiple arguments name key type key display_text key name value type string",
        "type oneof flags +optional arguments name nx type pure-token display_text nx token NX name xx",
        "display_text pattern token GET flags +optional +multiple +multiple_token",
    ];
    for part in parts {
        assert!(docs.join(" ").contains(part), "{part} in {}", docs.join(" "));
    }
}
