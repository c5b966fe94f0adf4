//! The macros' output, without a compiler. `INSTA_UPDATE=always` accepts new snapshots.

mod attribute;
mod bounds;
mod depth;
mod editor;
mod enums;
mod messages;
mod options;
mod pools;
mod precedence;
mod required;
mod restore;
mod rules;
mod source;

/// Defines a test for each name: the source and its expansion match the snapshot of that name.
macro_rules! snapshots {
    ($($name:ident: $source:literal,)+) => {$(
        #[test]
        fn $name() {
            insta::with_settings!({ omit_expression => true }, {
                insta::assert_snapshot!(crate::source::with_expansion($source));
            });
        }
    )+};
}
use snapshots;
