//! The README and each page of the manual, as doctests.

#![cfg(doctest)]

#[doc = include_str!("../../../README.md")]
mod readme {}

#[doc = include_str!("../../../pool-core/README.md")]
mod packaged_readme {}

#[doc = include_str!("../../../CHANGELOG.md")]
mod changelog {}

#[doc = include_str!("../../../docs/declaring.md")]
mod declaring {}

#[doc = include_str!("../../../docs/games.md")]
mod games {}

#[doc = include_str!("../../../docs/migrating.md")]
mod migrating {}

#[doc = include_str!("../../../docs/performance.md")]
mod performance {}

#[doc = include_str!("../../../docs/pools.md")]
mod pools {}

#[doc = include_str!("../../../docs/rule-errors.md")]
mod rule_errors {}

#[doc = include_str!("../../../docs/rules.md")]
mod rules {}

#[doc = include_str!("../../../docs/saving.md")]
mod saving {}

#[doc = include_str!("../../../docs/scenes.md")]
mod scenes {}

#[doc = include_str!("../../../docs/servers.md")]
mod servers {}

#[doc = include_str!("../../../docs/sizing.md")]
mod sizing {}

#[doc = include_str!("../../../docs/start.md")]
mod start {}
