//! Random operations, checked against a `Vec` and an `Option` of plain values.
//!
//! The model also predicts every build, hook, reset and drop. Each sequence is played once as it
//! is, and once more for each of those calls, with a panic in that call.

use std::fmt::Debug;

use pool_core::{PoolOption, PoolVec, Poolable};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::element::{CLEAN, Call, Element, NEW, record_with_panic};
use crate::support::panicked;
use crate::support::random::seeded;

struct Panicked;
type Outcome<T = ()> = Result<T, Panicked>;

/// The elements that are not live, and the calls that are expected.
#[derive(Default)]
struct Spares {
    parked: usize,
    calls: Vec<Call>,
    panic_at: Option<usize>,
}

impl Spares {
    fn call(&mut self, call: Call) -> Outcome {
        self.calls.push(call);
        if self.panic_at == Some(self.calls.len() - 1) {
            return Err(Panicked);
        }
        Ok(())
    }

    /// A call whose panic costs the element, which holds `value`.
    fn risk(&mut self, call: fn(u32) -> Call, value: u32) -> Outcome {
        self.call(call(value))
            .inspect_err(|_| self.calls.push(Call::Drop(value)))
    }

    /// The same for a closure or hook, after whose panic the element is still reset.
    fn risk_step(&mut self, call: fn(u32) -> Call, value: u32) -> Outcome {
        self.call(call(value))
            .inspect_err(|_| self.calls.extend([Call::Reset(value), Call::Drop(CLEAN)]))
    }

    fn begin(&mut self, value: u32) -> Outcome<u32> {
        if self.parked == 0 {
            self.call(Call::Build)?;
            self.park(NEW)?;
        }
        self.parked -= 1;
        self.risk_step(Call::Configure, CLEAN)?;
        self.risk_step(Call::Spawn, value)?;
        Ok(value)
    }

    fn end(&mut self, value: u32) -> Outcome {
        self.risk_step(Call::Despawn, value)?;
        self.park(value)
    }

    fn park(&mut self, value: u32) -> Outcome {
        self.risk(Call::Reset, value)?;
        self.parked += 1;
        Ok(())
    }

    fn copy(&mut self, value: u32) -> Outcome<u32> {
        if self.parked == 0 {
            self.call(Call::Clone(value))?;
        } else {
            self.parked -= 1;
            self.risk(Call::Overwrite, CLEAN)?;
        }
        Ok(value)
    }
}

/// A container, and the standard type that it must agree with.
trait Subject: Default {
    type Op: Debug;
    type Standard: Default + Debug + PartialEq;

    /// `source` is made from `Self::source(op)` before the calls are recorded.
    fn apply(&mut self, op: &Self::Op, source: &Self);
    fn source(op: &Self::Op) -> Self;
    fn predict(live: &mut Self::Standard, spares: &mut Spares, op: &Self::Op) -> Outcome;
    /// The live values, and the number of parked elements.
    fn state(&self) -> (Self::Standard, usize);
}

/// Plays `ops`, and returns how many calls they made.
fn play<S: Subject>(ops: &[S::Op], panic_at: Option<usize>) -> usize {
    let (mut subject, mut live) = (S::default(), S::Standard::default());
    let mut spares = Spares {
        panic_at,
        ..Spares::default()
    };
    for op in ops {
        let start = spares.calls.len();
        let panics = S::predict(&mut live, &mut spares, op).is_err();
        let source = S::source(op);
        let calls = record_with_panic(panic_at.and_then(|nth| nth.checked_sub(start)), || {
            assert_eq!(panicked(|| subject.apply(op, &source)), panics, "{op:?}");
        });
        assert_eq!(calls, spares.calls[start..], "{op:?}, panic: {panic_at:?}");
        let (values, parked) = subject.state();
        assert_eq!((&values, parked), (&live, spares.parked), "{op:?}");
    }
    spares.calls.len()
}

fn play_with_every_panic<S: Subject>(ops: &[S::Op]) {
    for nth in 0..play::<S>(ops, None) {
        play::<S>(ops, Some(nth));
    }
}

#[derive(Clone, Debug)]
enum VecOp {
    PushWith(u32),
    PushFrom(u32),
    Pop,
    /// An index is taken modulo the length.
    Remove(usize),
    SwapRemove(usize),
    DropMultiplesOf(u32),
    Truncate(usize),
    Clear,
    OwnerDespawns,
    OwnerResets,
    CloneFrom(Vec<u32>),
    ShrinkTo(usize),
}

fn values() -> impl Strategy<Value = u32> {
    1..1000_u32
}

fn vec_ops() -> impl Strategy<Value = VecOp> {
    prop_oneof![
        8 => values().prop_map(VecOp::PushWith),
        8 => values().prop_map(VecOp::PushFrom),
        2 => Just(VecOp::Pop),
        2 => (0..60_usize).prop_map(VecOp::Remove),
        2 => (0..60_usize).prop_map(VecOp::SwapRemove),
        3 => (1..5_u32).prop_map(VecOp::DropMultiplesOf),
        1 => (0..8_usize).prop_map(VecOp::Truncate),
        1 => prop_oneof![Just(VecOp::Clear), Just(VecOp::OwnerDespawns)],
        1 => Just(VecOp::OwnerResets),
        2 => vec(values(), 0..8).prop_map(VecOp::CloneFrom),
        1 => (0..8_usize).prop_map(VecOp::ShrinkTo),
    ]
}

/// Takes out, in order, the values from `start` on.
fn drain(live: &mut Vec<u32>, start: usize, mut retire: impl FnMut(u32) -> Outcome) -> Outcome {
    while start < live.len() {
        retire(live.remove(start))?;
    }
    Ok(())
}

impl Subject for PoolVec<Element> {
    type Op = VecOp;
    type Standard = Vec<u32>;

    fn apply(&mut self, op: &VecOp, source: &Self) {
        let len = self.len();
        match *op {
            VecOp::PushWith(value) => assert_eq!(self.push_with(|e| e.configure(value)).0, value),
            VecOp::PushFrom(value) => assert_eq!(self.push_from(&value).0, value),
            VecOp::Pop => assert_eq!(self.pop(), len > 0),
            VecOp::Remove(_) | VecOp::SwapRemove(_) if len == 0 => {}
            VecOp::Remove(index) => self.remove(index % len),
            VecOp::SwapRemove(index) => self.swap_remove(index % len),
            VecOp::DropMultiplesOf(n) => self.retain_mut(|element| element.visit() % n != 0),
            VecOp::Truncate(len) => self.truncate(len),
            VecOp::Clear => self.clear(),
            VecOp::OwnerDespawns => self.on_despawn(),
            VecOp::OwnerResets => self.reset(),
            VecOp::CloneFrom(_) => self.clone_from(source),
            VecOp::ShrinkTo(capacity) => self.shrink_to(capacity),
        }
    }

    fn source(op: &VecOp) -> Self {
        let mut source = Self::new();
        if let VecOp::CloneFrom(values) = op {
            for value in values {
                source.push_from(value);
            }
        }
        source
    }

    fn predict(live: &mut Vec<u32>, spares: &mut Spares, op: &VecOp) -> Outcome {
        let len = live.len();
        match *op {
            VecOp::PushWith(value) | VecOp::PushFrom(value) => live.push(spares.begin(value)?),
            VecOp::Pop | VecOp::Remove(_) | VecOp::SwapRemove(_) if len == 0 => {}
            VecOp::Pop => spares.end(live.pop().unwrap())?,
            VecOp::Remove(index) => spares.end(live.remove(index % len))?,
            VecOp::SwapRemove(index) => spares.end(live.swap_remove(index % len))?,
            VecOp::DropMultiplesOf(n) => {
                let mut index = 0;
                while let Some(&value) = live.get(index) {
                    spares.call(Call::Visit(value))?;
                    match value % n {
                        0 => spares.end(live.remove(index))?,
                        _ => index += 1,
                    }
                }
            }
            VecOp::Truncate(len) => drain(live, len, |value| spares.end(value))?,
            VecOp::Clear | VecOp::OwnerDespawns => drain(live, 0, |value| spares.end(value))?,
            VecOp::OwnerResets => drain(live, 0, |value| spares.park(value))?,
            VecOp::CloneFrom(ref source) => {
                drain(live, source.len(), |value| spares.park(value))?;
                for (old, &new) in live.iter_mut().zip(source) {
                    spares.call(Call::Overwrite(*old))?;
                    *old = new;
                }
                for &new in &source[live.len()..] {
                    live.push(spares.copy(new)?);
                }
            }
            VecOp::ShrinkTo(capacity) => {
                // As in a `Vec`, a panic in one drop does not stop the others.
                let mut outcome = Ok(());
                while spares.parked > capacity.saturating_sub(len) {
                    spares.parked -= 1;
                    outcome = outcome.and(spares.call(Call::Drop(CLEAN)));
                }
                outcome?;
            }
        }
        Ok(())
    }

    fn state(&self) -> (Vec<u32>, usize) {
        let values = self.iter().map(|element| element.0).collect();
        (values, self.capacity() - self.len())
    }
}

#[derive(Clone, Debug)]
enum OptionOp {
    InsertWith(u32),
    InsertFrom(u32),
    Clear,
    OwnerDespawns,
    OwnerResets,
    CloneFrom(Option<u32>),
}

fn option_ops() -> impl Strategy<Value = OptionOp> {
    prop_oneof![
        values().prop_map(OptionOp::InsertWith),
        values().prop_map(OptionOp::InsertFrom),
        Just(OptionOp::Clear),
        Just(OptionOp::OwnerDespawns),
        Just(OptionOp::OwnerResets),
        proptest::option::of(values()).prop_map(OptionOp::CloneFrom),
    ]
}

impl Subject for PoolOption<Element> {
    type Op = OptionOp;
    type Standard = Option<u32>;

    fn apply(&mut self, op: &OptionOp, source: &Self) {
        match *op {
            OptionOp::InsertWith(value) => {
                assert_eq!(self.insert_with(|e| e.configure(value)).0, value);
            }
            OptionOp::InsertFrom(value) => assert_eq!(self.insert_from(&value).0, value),
            OptionOp::Clear => self.clear(),
            OptionOp::OwnerDespawns => self.on_despawn(),
            OptionOp::OwnerResets => self.reset(),
            OptionOp::CloneFrom(_) => self.clone_from(source),
        }
    }

    fn source(op: &OptionOp) -> Self {
        let mut source = Self::new();
        if let OptionOp::CloneFrom(Some(value)) = op {
            source.insert_from(value);
        }
        source
    }

    fn predict(live: &mut Option<u32>, spares: &mut Spares, op: &OptionOp) -> Outcome {
        match *op {
            OptionOp::InsertWith(value) | OptionOp::InsertFrom(value) => {
                live.take().map_or(Ok(()), |old| spares.end(old))?;
                *live = Some(spares.begin(value)?);
            }
            OptionOp::Clear | OptionOp::OwnerDespawns => {
                live.take().map_or(Ok(()), |old| spares.end(old))?;
            }
            OptionOp::OwnerResets | OptionOp::CloneFrom(None) => {
                live.take().map_or(Ok(()), |old| spares.park(old))?;
            }
            OptionOp::CloneFrom(Some(new)) => {
                match *live {
                    Some(old) => spares.call(Call::Overwrite(old))?,
                    None => _ = spares.copy(new)?,
                }
                *live = Some(new);
            }
        }
        Ok(())
    }

    fn state(&self) -> (Option<u32>, usize) {
        let value = self.as_ref().map(|element| element.0);
        assert_eq!(
            (self.is_some(), self.is_none()),
            (value.is_some(), value.is_none())
        );
        (value, self.capacity() - usize::from(self.is_some()))
    }
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn a_pool_vec_agrees_with_a_vec(ops in vec(vec_ops(), 0..40)) {
        play_with_every_panic::<PoolVec<Element>>(&ops);
    }

    #[test]
    fn a_pool_option_agrees_with_an_option(ops in vec(option_ops(), 0..16)) {
        play_with_every_panic::<PoolOption<Element>>(&ops);
    }
}
