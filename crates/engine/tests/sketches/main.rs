//! The frames of HyperLogLogs and geo indexes tell the truth, and their figures are those of the reply.

mod geo;
mod hyperloglog;

use glasskey_engine::{ClientId, Engine, Frame};
use glasskey_protocol::request;
use glasskey_structures::trace::{Look, RowId, Scene, Subject};

/// An engine that traces, and a twin that runs each command untraced, once it has been looked at.
struct Twins {
    traced: Engine,
    twin: Engine,
    client: ClientId,
}

impl Twins {
    fn new(seed: u64) -> Self {
        let (mut traced, mut twin) = (Engine::new(seed, 0), Engine::new(seed, 0));
        let client = traced.connect();
        assert_eq!(twin.connect(), client);
        Self { traced, twin, client }
    }

    /// Runs a command untraced on both, and gives the lines of its reply.
    fn run(&mut self, line: &str) -> Vec<String> {
        self.traced.send(self.client, &request::encode(&words(line)));
        self.catch_up(line)
    }

    fn catch_up(&mut self, line: &str) -> Vec<String> {
        self.twin.send(self.client, &request::encode(&words(line)));
        let reply = self.traced.receive(self.client);
        assert_eq!(reply, self.twin.receive(self.client), "{line}");
        let reply = String::from_utf8_lossy(&reply);
        reply
            .lines()
            .filter(|line| !line.starts_with(['*', '$']))
            .map(|line| line.trim_start_matches(':').into())
            .collect()
    }

    /// Checks what must hold for every frame, and gives those of keys and unions with the reply.
    fn trace(&mut self, line: &str, max_steps: usize) -> (Vec<Frame>, Vec<String>) {
        let mut frames = self.traced.run_traced(self.client, &words(line), max_steps);
        frames.retain(|frame| matches!(frame.subject, Subject::Key | Subject::Combination));
        for frame in &frames {
            assert_eq!(frame.played(), frame.after, "{line}");
            if frame.subject == Subject::Key {
                let look = |engine: &Engine, scene| engine.scene(0, &frame.name, Look::SameCellsAs(scene));
                assert_eq!(frame.before, look(&self.twin, &frame.before), "{line}");
                assert_eq!(frame.after, look(&self.traced, &frame.after), "{line}");
            }
            check_focus(frame, line);
        }
        (frames, self.catch_up(line))
    }
}

fn words(line: &str) -> Vec<&[u8]> {
    line.split(' ').map(str::as_bytes).collect()
}

fn check_focus(frame: &Frame, line: &str) {
    let mut scene: Scene = frame.before.clone();
    for step in &frame.steps {
        step.writes.iter().for_each(|write| scene.apply(write));
        // An int is read as text, of which it has no cells.
        for spot in step.focus.iter().filter(|spot| spot.row != RowId::Text) {
            let row = scene.row(spot.row).unwrap_or_else(|| panic!("{line}: {:?} has no row", step.event));
            assert!(spot.len == 0 || spot.index + spot.len <= row.len, "{line}: {:?}", step.event);
        }
    }
}
