//! Timed questions about this library alone: which of two ways is faster, and by how much.

mod budget;
mod burst;
mod decode;
mod fields;
mod nearly_empty;
mod order;
mod parallel;
mod reset;

use crate::harness::Table;

pub fn tables() -> [Table; 9] {
    [
        reset::table(),
        fields::containers(),
        fields::arguments(),
        decode::table(),
        budget::table(),
        nearly_empty::table(),
        parallel::table(),
        burst::table(),
        order::table(),
    ]
}
