//! What makes a policy bad. The checks are `const`, so that `pool!` and the constructors say the same.

use crate::message::Message;
use crate::{Growth, Policy};

#[expect(clippy::result_large_err, reason = "`const` code cannot box")]
impl Policy {
    /// Says what is wrong with this policy for a `Pool`, if anything, and how to fix it.
    pub(crate) const fn check(&self) -> Result<(), Message> {
        let option = match (self.max_idle, self.max_idle_bytes) {
            (Some(_), _) => "`max_idle`",
            (None, Some(_)) => "`max_idle_bytes`",
            (None, None) => return self.check_sizes(self.get_max()),
        };
        Err(Message::new()
            .text("a `Pool` cannot use ")
            .text(option)
            .text(", because its objects share one allocation; remove ")
            .text(option)
            .text(" and call `trim`, or use a `LocalPool` or `SharedPool`"))
    }

    /// The same for a guard pool, whose type is named `kind`.
    pub(crate) const fn check_for_guards(&self, kind: &str) -> Result<(), Message> {
        let problem = if self.recycles() {
            "use `RecycleOldest`, because a guard's object cannot be taken back; use `Refuse`, or \
             a `Pool`"
        } else if self.ordered {
            "be `ordered`, because it does not track its live objects; remove `ordered`, or use a \
             `Pool`"
        } else if self.stable_id.is_some() {
            "have a `stable_id`, because it has no handles or snapshots; remove `stable_id`, or \
             use a `Pool`"
        } else {
            return self.check_sizes(self.for_guards().get_max());
        };
        let subject = Message::new().text("a `").text(kind);
        Err(subject.text("` cannot ").text(problem))
    }

    /// The part of the checks that holds for every kind of pool, whose cap is `max`.
    pub(crate) const fn check_sizes(&self, max: usize) -> Result<(), Message> {
        let prewarm = self.get_prewarm();
        let message = Message::new();
        let max_idle = match self.max_idle {
            Some(max_idle) => max_idle,
            None => usize::MAX,
        };
        let (size_name, size) = match self.max {
            Some(max) => ("`max` (", max),
            None => ("`prewarm` (", prewarm),
        };
        Err(if self.is_fixed() && self.max_idle.is_some() {
            message.text(
                "a `Fixed` pool keeps all its objects, so it cannot use `max_idle`; \
                 remove `max_idle`, or choose another `growth`",
            )
        } else if self.is_fixed() && prewarm != max {
            message
                .text("a `Fixed` pool has one size, but `prewarm` is ")
                .number(prewarm)
                .text(" and `max` is ")
                .number(max)
                .text("; give only one of them, or choose another `growth`")
        } else if self.is_fixed() && max == 0 {
            message.text(
                "a `Fixed` pool of size 0 could never hand out an object; \
                 give it a `prewarm` or `max` of at least 1",
            )
        } else if max == 0 {
            message.text("`max` is 0, so the pool could never hand out an object; use at least 1")
        } else if size > Self::MAX_LIMIT {
            message
                .text(size_name)
                .number(size)
                .text(") is above the limit of ")
                .number(Self::MAX_LIMIT)
                .text(" objects; use at most `Policy::MAX_LIMIT`")
        } else if prewarm > max {
            message
                .text("`prewarm` (")
                .number(prewarm)
                .text(") is above ")
                .text(if self.max.is_some() {
                    ""
                } else {
                    "the default "
                })
                .text("`max` (")
                .number(max)
                .text("); lower `prewarm` or raise `max`")
        } else if prewarm > max_idle {
            message
                .text("`prewarm` (")
                .number(prewarm)
                .text(") is above `max_idle` (")
                .number(max_idle)
                .text("); lower `prewarm` or raise `max_idle`")
        } else if matches!(self.growth, Growth::Step(0)) {
            message.text("`Step(0)` would never grow; use `Step(1)` or more, or `Fixed`")
        } else {
            return Ok(());
        })
    }
}
