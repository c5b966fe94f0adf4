//! An object that reports each call a pool makes on it, and fails on one that is out of turn.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};

use pool_core::Poolable;

use super::{inject_panic, panicked};

/// A call into user code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Call {
    Build,
    Closure,
    Spawn,
    Despawn,
    Reset,
    Drop,
}

type Listener = Arc<dyn Fn(Call, usize) + Send + Sync>;

/// Builds probes, numbered from 0, and hears of every call on them. Counting allocates nothing.
#[derive(Clone, Default)]
pub struct Lab(Arc<Records>);

#[derive(Default)]
struct Records {
    counts: [AtomicUsize; 6],
    unreset: AtomicUsize,
    large_bytes: AtomicUsize,
    listener: Mutex<Option<Listener>>,
}

impl Lab {
    pub fn factory(&self) -> impl Fn() -> Probe + Send + Sync + use<> {
        let lab = self.clone();
        move || {
            // A factory that panics has built nothing, so it is counted afterwards.
            lab.announce(Call::Build, lab.count(Call::Build));
            Probe {
                id: lab.tally(Call::Build),
                value: usize::MAX,
                bytes: 0,
                large_bytes: 0,
                stage: Stage::Dirty,
                lab: lab.clone(),
            }
        }
    }

    pub fn count(&self, call: Call) -> usize {
        self.0.counts[call as usize].load(Relaxed)
    }

    /// The probes that were built and not yet dropped.
    pub fn objects(&self) -> usize {
        self.count(Call::Build) - self.count(Call::Drop)
    }

    /// The probes that were dropped with no reset, or attempt at one, since they last changed.
    pub fn dropped_unreset(&self) -> usize {
        self.0.unreset.load(Relaxed)
    }

    /// The sum of [`Probe::large_bytes`], over the probes that were not yet dropped.
    #[allow(dead_code, reason = "only the guard pools have a budget")]
    pub fn large_bytes(&self) -> usize {
        self.0.large_bytes.load(Relaxed)
    }

    /// Runs `work`, with `listener` running inside each call on a probe.
    pub fn listen<R>(
        &self,
        listener: impl Fn(Call, usize) + Send + Sync + 'static,
        work: impl FnOnce() -> R,
    ) -> R {
        *self.0.listener.lock().unwrap() = Some(Arc::new(listener));
        let result = work();
        let _listener = self.0.listener.lock().unwrap().take();
        result
    }

    /// Each call that `work` causes, with its probe's number. The result is dropped afterwards.
    pub fn record<R>(&self, work: impl FnOnce() -> R) -> Vec<(Call, usize)> {
        self.record_failing(None, work)
    }

    /// The same, while every call of one kind panics.
    pub fn record_failing<R>(
        &self,
        failing: impl Into<Option<Call>>,
        work: impl FnOnce() -> R,
    ) -> Vec<(Call, usize)> {
        let failing = failing.into();
        let calls = Arc::new(Mutex::new(Vec::new()));
        let sink = Arc::clone(&calls);
        let listener = move |call, id| {
            sink.lock().unwrap().push((call, id));
            if failing == Some(call) {
                inject_panic();
            }
        };
        let _result = self.listen(listener, work);
        calls.lock().unwrap().clone()
    }

    /// Runs `work`, in which the `nth` call that `counts` panics. Tells whether it came to that.
    #[must_use]
    pub fn panic_at<R>(
        &self,
        nth: usize,
        counts: impl Fn(Call) -> bool + Send + Sync + 'static,
        work: impl FnOnce() -> R,
    ) -> bool {
        let seen = Arc::new(AtomicUsize::new(0));
        let counter = Arc::clone(&seen);
        let trap = move |call, _| {
            if counts(call) && counter.fetch_add(1, Relaxed) == nth {
                inject_panic();
            }
        };
        let panicked = self.listen(trap, || panicked(work));
        assert_eq!(panicked, seen.load(Relaxed) > nth, "a panic was swallowed");
        panicked
    }

    /// Runs `work`, and makes its first `call` panic.
    #[track_caller]
    pub fn panic_in<R>(&self, call: Call, work: impl FnOnce() -> R) {
        assert!(self.panic_at(0, move |made| made == call, work));
    }

    fn tally(&self, call: Call) -> usize {
        self.0.counts[call as usize].fetch_add(1, Relaxed)
    }

    fn announce(&self, call: Call, id: usize) {
        let listener = self.0.listener.lock().unwrap().clone();
        if let Some(listener) = listener {
            listener(call, id);
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stage {
    /// New, or at the end of a life.
    Dirty,
    Clean,
    Configured,
    Live,
    /// This call panicked halfway. Only a last reset, and dropping, are allowed.
    Broken(Call),
    /// It has had that reset.
    Spent,
}

pub struct Probe {
    /// Kept across lives.
    pub id: usize,
    /// Reset to 0.
    pub value: usize,
    /// The heap that it claims to hold. Kept across lives.
    pub bytes: usize,
    /// `bytes` when it was last measured, if that was above [`Probe::SMALL`].
    pub large_bytes: usize,
    stage: Stage,
    lab: Lab,
}

impl Probe {
    /// The most that an object may hold above a new one, and not count as large.
    pub const SMALL: usize = 64 << 10;

    /// The body of a closure that sets up a parked probe.
    pub fn configure(&mut self, value: usize) {
        self.step(Call::Closure, &[Stage::Clean], Stage::Configured);
        self.value = value;
    }

    /// The body of a closure that looks at a live probe. Returns its value.
    pub fn visit(&self) -> usize {
        assert_eq!(self.stage, Stage::Live, "visit to probe {}", self.id);
        self.report(Call::Closure);
        self.value
    }

    fn step(&mut self, call: Call, from: &[Stage], to: Stage) {
        let Self { id, stage, .. } = *self;
        assert!(from.contains(&stage), "{call:?} on {stage:?} probe {id}");
        self.stage = Stage::Broken(call);
        self.report(call);
        self.stage = to;
    }

    fn set_large_bytes(&mut self, bytes: usize) {
        let total = &self.lab.0.large_bytes;
        total.fetch_add(bytes.wrapping_sub(self.large_bytes), Relaxed);
        self.large_bytes = bytes;
    }

    fn report(&self, call: Call) {
        self.lab.tally(call);
        self.lab.announce(call, self.id);
    }
}

impl Poolable for Probe {
    fn reset(&mut self) {
        // A restore resets a live probe without its hook. The models count the hooks.
        let from = [Stage::Dirty, Stage::Configured, Stage::Live];
        match self.stage {
            // A closure panicked before it touched the probe.
            Stage::Clean if std::thread::panicking() => {
                self.step(Call::Reset, &[Stage::Clean], Stage::Spent)
            }
            broken @ Stage::Broken(_) => self.step(Call::Reset, &[broken], Stage::Spent),
            _ => self.step(Call::Reset, &from, Stage::Clean),
        }
        self.value = 0;
    }

    fn on_spawn(&mut self) {
        self.step(Call::Spawn, &[Stage::Clean, Stage::Configured], Stage::Live);
    }

    fn on_spawn_loaded(&mut self) {
        self.step(Call::Spawn, &[Stage::Live], Stage::Live);
    }

    fn on_despawn(&mut self) {
        self.step(Call::Despawn, &[Stage::Live], Stage::Dirty);
    }

    fn retained_bytes(this: &mut Self) -> usize {
        assert_eq!(this.stage, Stage::Clean, "measure of probe {}", this.id);
        this.set_large_bytes(if this.bytes > Self::SMALL {
            this.bytes
        } else {
            0
        });
        this.bytes
    }
}

impl Clone for Probe {
    /// A template's clone is one more build. A live probe's is for a snapshot, and is not counted.
    fn clone(&self) -> Self {
        if self.stage != Stage::Live {
            return self.lab.factory()();
        }
        Self {
            id: self.id,
            value: self.visit(),
            bytes: 0,
            large_bytes: 0,
            stage: Stage::Live,
            lab: Lab::default(),
        }
    }

    fn clone_from(&mut self, source: &Self) {
        // A snapshot copies a parked probe over an ended life.
        let sound = [Stage::Clean, Stage::Live];
        assert!(sound.contains(&source.stage), "copy of probe {}", source.id);
        self.step(Call::Closure, &sound, source.stage);
        source.report(Call::Closure);
        self.value = source.value;
    }
}

impl Drop for Probe {
    fn drop(&mut self) {
        if ![Stage::Clean, Stage::Spent, Stage::Broken(Call::Reset)].contains(&self.stage) {
            self.lab.0.unreset.fetch_add(1, Relaxed);
        }
        self.set_large_bytes(0);
        self.report(Call::Drop);
    }
}
