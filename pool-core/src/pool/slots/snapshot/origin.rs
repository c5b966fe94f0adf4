//! Which pools a snapshot suits, and where their stamps go on from.

use alloc::format;
use alloc::string::String;
use core::num::NonZeroU64;

use crate::stamp::{BLOCK, Stamper};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Origin {
    /// The default snapshot, which is empty.
    Any,
    /// A pool with no id, whose ordinary stamps were all below `next`. A stored snapshot does not say
    /// which `pool`.
    Ordinary { pool: Option<NonZeroU64>, next: u64 },
    /// A pool with this id, after `lives` spawns.
    Stable { id: u16, lives: u64 },
    /// A panic left it half written, and restoring it as empty would lose every object.
    Interrupted,
}

impl Origin {
    pub(crate) const INTERRUPTED: &str =
        "a panic in `Clone` interrupted the snapshot while it was written; take it again";

    pub(super) fn of(stamper: &Stamper) -> Self {
        match stamper.stable_count() {
            Some((id, lives)) => Self::Stable { id, lives },
            None => Self::Ordinary {
                pool: Some(stamper.identity()),
                next: stamper.next(),
            },
        }
    }

    /// Without the numbers that a load does not bring back.
    pub(super) const fn compared(self) -> Self {
        match self {
            Self::Ordinary { .. } => Self::Ordinary {
                pool: None,
                next: 0,
            },
            other => other,
        }
    }

    /// Says why the snapshot does not suit the pool that has `stamper`.
    ///
    /// Another pool's snapshot that was never stored is likely a mix-up, and holds that pool's
    /// skipped fields.
    pub(super) fn check(self, deserialised: bool, stamper: &Stamper) -> Result<(), String> {
        let our_id = stamper.stable_count().map(|(id, _)| id);
        Err(match (self, our_id) {
            (Self::Any, _) => return Ok(()),
            (Self::Interrupted, _) => Self::INTERRUPTED.into(),
            (_, None) if deserialised => return Ok(()),
            (Self::Ordinary { pool, .. }, _) if pool == Some(stamper.identity()) => return Ok(()),
            (Self::Stable { id, .. }, Some(ours)) if id == ours => return Ok(()),
            (Self::Ordinary { .. }, Some(ours)) if deserialised => format!(
                "the snapshot is of a pool with no id, and this pool has `stable_id` {ours}; remove \
                 that id, which a save does not need"
            ),
            (Self::Ordinary { .. }, _) => "the snapshot is of another pool; restore it there, \
                 serialise it first, or give both pools the same `stable_id`"
                .into(),
            (Self::Stable { id, .. }, ours) => {
                let ours = ours.map_or("no id".into(), |ours| format!("`stable_id` {ours}"));
                format!(
                    "the snapshot is of a pool with `stable_id` {id}, and this pool has {ours}; \
                     restore it to a pool with that id"
                )
            }
        })
    }

    /// Makes the next stamps later than those of the snapshot, which suits the pool.
    pub(super) fn resume(self, stamper: &mut Stamper) {
        match (self, stamper.stable_count()) {
            (Self::Stable { lives, .. }, Some((id, _))) => stamper.rewind(id, lives),
            (_, Some((id, _))) => stamper.rewind(id, 0),
            // A rollback goes on in its block.
            (
                Self::Ordinary {
                    pool: Some(_),
                    next,
                },
                None,
            ) if next <= stamper.next() => {}
            // Also downwards, so that a damaged save leaves no trace once a good one is loaded.
            (Self::Ordinary { next, .. }, None) => stamper.restart_above(next),
            (Self::Stable { .. }, None) => stamper.restart_above(BLOCK),
            (Self::Any | Self::Interrupted, None) => {}
        }
    }
}
