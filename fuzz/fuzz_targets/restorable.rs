#![no_main]

use pool_fuzz::{assert_valid, is_valid_item, tokens};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Some(item) = tokens(text) else { return };
    let output = pool_expansions::restorable(item.clone());
    if is_valid_item(&item) {
        assert_valid(&output);
    }
});
