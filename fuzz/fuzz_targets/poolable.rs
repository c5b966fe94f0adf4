#![no_main]

use pool_fuzz::{assert_valid, is_valid_item, tokens};

// The first line holds the options, and the rest is the item.
libfuzzer_sys::fuzz_target!(|text: &str| {
    let (options, item) = text.split_once('\n').unwrap_or(("", text));
    let (Some(options), Some(item)) = (tokens(options), tokens(item)) else {
        return;
    };
    let output = pool_expansions::poolable(options, item.clone());
    if is_valid_item(&item) {
        assert_valid(&output);
        assert_valid(&pool_expansions::derive(output));
    }
});
