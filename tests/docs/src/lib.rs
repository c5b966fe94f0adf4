//! Each page of the manual as a doctest. The README is tested as `pool-core`'s front page.

#![cfg(doctest)]
