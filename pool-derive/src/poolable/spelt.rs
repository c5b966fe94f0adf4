//! What a type looks like, from how it is spelt. An alias can make these guesses wrong, so none may
//! decide how a field is reset.

use proc_macro2::TokenStream;
use quote::quote;
use syn::{Expr, ExprLit, GenericArgument, Lit, PathArguments, PathSegment, Type};

/// `<Type as NestedRule>`, or a twin of that trait if the type looks like one that the user cannot
/// derive on. They differ only in the fixes that their errors offer.
pub(super) fn as_nested(ty: &Type) -> TokenStream {
    match name(ty).as_deref() {
        Some("Option") => quote!(<#ty as __pool::NestedOption>),
        _ if boxed_slice_element(ty).is_some() => quote!(<#ty as __pool::NestedSlice>),
        _ if is_standard(ty) => quote!(<#ty as __pool::NestedStandard>),
        _ => quote!(<#ty as __pool::NestedRule>),
    }
}

/// `Vec`, for `std::vec::Vec<u8>`.
fn name(ty: &Type) -> Option<String> {
    Some(last_segment(ty)?.ident.to_string())
}

fn last_segment(ty: &Type) -> Option<&PathSegment> {
    match ungrouped(ty) {
        Type::Path(ty) => ty.path.segments.last(),
        _ => None,
    }
}

/// A standard type that is neither `Poolable` nor a collection.
fn is_standard(ty: &Type) -> bool {
    const NAMES: &[&str] = &[
        "Arc", "Cell", "Cow", "Duration", "Instant", "Rc", "Result", "Weak",
    ];
    matches!(
        ungrouped(ty),
        Type::Reference(_) | Type::Ptr(_) | Type::FnPtr(_)
    ) || is_one_of(ty, NAMES)
        || is_scalar(ty)
}

/// `T`, for `Box<[T]>`.
pub(super) fn boxed_slice_element(ty: &Type) -> Option<&Type> {
    let segment = last_segment(ty).filter(|segment| segment.ident == "Box")?;
    let PathArguments::AngleBracketed(list) = &segment.arguments else {
        return None;
    };
    match list.args.first()? {
        GenericArgument::Type(boxed) => match ungrouped(boxed) {
            Type::Slice(slice) => Some(&slice.elem),
            _ => None,
        },
        _ => None,
    }
}

const FLOATS: &[&str] = &["f32", "f64"];
const INTEGERS: &[&str] = &[
    "i8", "i16", "i32", "i64", "i128", "isize", "u8", "u16", "u32", "u64", "u128", "usize",
];

fn is_scalar(ty: &Type) -> bool {
    let is_in = |name: &str| {
        matches!(name, "bool" | "char") || FLOATS.contains(&name) || INTEGERS.contains(&name)
    };
    name(ty).is_some_and(|name| is_in(&name))
}

/// A number, a `bool`, a `char`, or an array of them. Most probes can be left out for these, which
/// saves compile time.
pub(super) fn is_plain_data(ty: &Type) -> bool {
    match ungrouped(ty) {
        Type::Array(array) => is_plain_data(&array.elem),
        _ => is_scalar(ty),
    }
}

/// Whether `value` is a literal that suits `ty`, as `3.0` suits `f32` and `3` does not.
pub(super) fn is_literal_of(value: &Expr, ty: &Type) -> bool {
    let Expr::Lit(ExprLit { lit, .. }) = value else {
        return false;
    };
    let types = match lit {
        _ if !lit.suffix().is_empty() => return false,
        Lit::Bool(_) => &["bool"],
        Lit::Float(_) => FLOATS,
        Lit::Int(_) => INTEGERS,
        _ => return false,
    };
    is_one_of(ty, types)
}

/// Whether `ty` is anything but a standard type that is known to be no collection.
pub(super) fn may_be_collection(ty: &Type) -> bool {
    !(is_array_or_tuple(ty) || is_scalar(ty) || is_one_of(ty, &["Option"]))
}

/// Whether `ty` is known to be `Copy`.
pub(super) fn is_copy(ty: &Type) -> bool {
    is_plain_data(ty) || matches!(ungrouped(ty), Type::Reference(it) if it.mutability.is_none())
}

/// Whether `ty` holds nothing that a load could lose.
pub(super) fn is_marker(ty: &Type) -> bool {
    is_one_of(ty, &["PhantomData", "PhantomPinned"])
}

pub(super) fn is_array_or_tuple(ty: &Type) -> bool {
    matches!(ungrouped(ty), Type::Array(_) | Type::Tuple(_))
}

/// The parts of the tuples in `ty`, through arrays and other tuples, that may have rules.
pub(super) fn tuple_parts(ty: &Type) -> Vec<&Type> {
    match ungrouped(ty) {
        Type::Array(array) => tuple_parts(&array.elem),
        Type::Tuple(tuple) => {
            let parts = tuple.elems.iter().filter(|part| !is_plain_data(part));
            Vec::from_iter(parts.flat_map(|part| [vec![part], tuple_parts(part)].concat()))
        }
        _ => Vec::new(),
    }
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
