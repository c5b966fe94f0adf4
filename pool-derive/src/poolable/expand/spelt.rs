//! What a type looks like, from how it is spelt. An alias can make these guesses wrong, so none may
//! decide how a field is reset.

use proc_macro2::TokenStream;
use quote::quote;
use syn::Type;

/// `<Type as NestedRule>`, or a twin of that trait if the type looks like one that the user cannot
/// derive on. They differ only in the fixes that their errors offer.
pub(super) fn as_nested(ty: &Type) -> TokenStream {
    match name(ty).as_deref() {
        Some("Option") => quote!(<#ty as __pool::NestedOption>),
        _ if is_standard(ty) => quote!(<#ty as __pool::NestedStandard>),
        _ => quote!(<#ty as __pool::NestedRule>),
    }
}

/// `Vec`, for `std::vec::Vec<u8>`.
fn name(ty: &Type) -> Option<String> {
    match ungrouped(ty) {
        Type::Path(ty) => Some(ty.path.segments.last()?.ident.to_string()),
        _ => None,
    }
}

/// A standard type that is neither `Poolable` nor a collection.
pub(super) fn is_standard(ty: &Type) -> bool {
    const NAMES: &[&str] = &[
        "Arc", "Cell", "Cow", "Duration", "Instant", "Option", "Rc", "Result", "Weak", "bool",
        "char", "f32", "f64", "i8", "i16", "i32", "i64", "i128", "isize", "u8", "u16", "u32",
        "u64", "u128", "usize",
    ];
    matches!(
        ungrouped(ty),
        Type::Reference(_) | Type::Ptr(_) | Type::FnPtr(_)
    ) || is_one_of(ty, NAMES)
}

/// A type that implements `pool_core::__private::Collection`.
pub(super) fn is_collection(ty: &Type) -> bool {
    const NAMES: &[&str] = &[
        "BTreeMap",
        "BTreeSet",
        "BinaryHeap",
        "HashMap",
        "HashSet",
        "LinkedList",
        "OsString",
        "PathBuf",
        "PoolOption",
        "PoolVec",
        "String",
        "Vec",
        "VecDeque",
    ];
    is_one_of(ty, NAMES)
}

fn is_one_of(ty: &Type, names: &[&str]) -> bool {
    name(ty).is_some_and(|name| names.contains(&name.as_str()))
}

fn ungrouped(mut ty: &Type) -> &Type {
    while let Type::Group(group) = ty {
        ty = &group.elem;
    }
    ty
}
