#![no_main]

use pool_fuzz::{assert_valid, tokens};

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Some(tokens) = tokens(text) {
        assert_valid(&pool_expansions::pool(tokens));
    }
});
