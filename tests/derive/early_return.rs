//! No rule can leave the reset early and so skip a field.

use pool_core::Poolable;

use crate::reset;

macro_rules! bail {
    ($value:expr) => {
        if cfg!(test) {
            return $value;
        } else {
            Default::default()
        }
    };
}

fn one(field: &mut u8) {
    *field = 1;
}

#[test]
fn return_ends_only_its_own_rule() {
    #[derive(Debug, Default, PartialEq, Poolable)]
    struct Early(
        #[reset({ if u8::MAX.count_ones() == 8 { return 1; } 2 })] u8,
        #[reset(bail!(1))] u8,
        #[reset(with = { let () = bail!(one); one })] u8,
        #[reset = 1] u8,
    );
    assert_eq!(reset(Early::default()), Early(1, 1, 1, 1));
}

#[test]
fn a_value_with_a_macro_still_coerces() {
    #[derive(Poolable)]
    struct Coerced(
        #[reset(Box::new(format!("{{self}} {}", 1)))] Box<dyn ToString>,
        #[reset(&[line!(); 0])] &'static [u32],
    );
    let coerced = reset(Coerced(Box::new(0), &[1]));
    assert_eq!(
        (coerced.0.to_string(), coerced.1.len()),
        ("{self} 1".into(), 0)
    );
}
