//! `npm run record [-- NAME...]`: rewrites the replies in the transcripts with those of real Redis.

use std::{env, fs, path::Path, process::ExitCode};

use glasskey_tests::redis::{self, Redis};
use glasskey_tests::transcript::{self, Case};

fn main() -> ExitCode {
    assert!(redis::is_installed(), "{}", redis::MISSING);
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("transcripts");
    let mut paths: Vec<_> = env::args().skip(1).map(|name| folder.join(name).with_extension("txt")).collect();
    if paths.is_empty() {
        paths.extend(fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()));
        paths.retain(|path| path.extension().is_some_and(|extension| extension == "txt"));
        paths.sort();
    }

    let mut differences = Vec::new();
    for path in paths {
        println!("Recording {}", path.display());
        let text = fs::read_to_string(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
        let cases: Vec<_> = transcript::parse(&text).iter().map(|case| record(case, &mut differences)).collect();
        fs::write(path, cases.join("\n")).unwrap();
    }
    if differences.is_empty() {
        return ExitCode::SUCCESS;
    }
    eprintln!("\n{}\n", differences.join("\n\n"));
    eprintln!("Redis itself gave these other replies. Add a note to the command, or `.default-limits` to the case.");
    ExitCode::FAILURE
}

fn record(case: &Case, differences: &mut Vec<String>) -> String {
    let exchanges = case.play(&mut Redis::start());
    differences.extend(case.differences_between_encodings(&exchanges, Redis::start));

    let mut lines = vec![format!("# {}", case.rule)];
    for (step, exchange) in case.steps.iter().zip(exchanges) {
        lines.push(step.line.to_owned());
        lines.extend(exchange.map(|(_, answer)| answer.text()));
    }
    lines.join("\n") + "\n"
}
