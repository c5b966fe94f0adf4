//! Filling a used object from serde.

use serde::{Deserialize, Deserializer};

use crate::containers::depth;
use crate::poolable::load::Decoded;
use crate::{Poolable, life};

/// Ends the life of `object`, and begins one with the contents of a message, reusing its buffers.
///
/// It calls `on_despawn`, `reset` and `before_spawn`, deserialises in place, and calls
/// [`on_spawn_loaded`](Poolable::on_spawn_loaded). No earlier input survives, outside what a reset
/// keeps: `#[keep]` fields, the variant under `keep_variant`, and the length of a boxed slice.
///
/// `required` fields come from the message. It stops `cargo build` if, at any depth of `nested`
/// fields and containers, serde skips a `keep`, `template` or `required` field, or a type has
/// `on_spawn` and no `on_spawn_loaded`.
///
/// Your own structs decode in place only if your application turns on serde_derive's feature
/// `deserialize_in_place`. Without it the result is as correct, and allocates. A library should not turn
/// it on: it slows the build, and stops every `#[repr(packed)]` struct in it from deriving `Deserialize`.
/// [The manual](crate::manual::servers#decoding-a-message) has a recipe.
///
/// # What still allocates
///
/// | What | The way round |
/// | --- | --- |
/// | `Option<String>`, `Vec<String>`, `Box<T>` | Use `PoolOption` or `PoolVec`. |
/// | `BytesMut`, `SmallVec`, `PathBuf`, a lock | Use `Vec` or `String`. |
/// | A field that is absent: it loses its buffer | Send `null`, `""` or `[]`. |
/// | An enum that owns memory | Use a struct with a `PoolOption` for each variant. |
/// | A map, or a set other than `HashSet` | Send a list, into a `PoolVec` of entry structs. |
/// | A struct with `flatten` or `transparent` | Write its fields out; use a plain newtype. |
/// | `deserialize_with`, `from` and `try_from` | Convert after decoding. |
/// | In JSON, an escape or an unknown nested field | None: that is serde_json's own buffer. |
/// | In bincode, every `String` | Use postcard. For a message of strings, bincode 1.3 is faster with no pool. |
///
/// # Errors
///
/// Those of `from`; and, with `std`, `PoolVec`s and `PoolOption`s nested more than 256 deep. The
/// object is then reset and begun again with `on_spawn`, and its hooks are in balance. The same is
/// done if deserialising panics. That reset has no template, and what a reset keeps may have been
/// written by the bad message.
///
/// # Example
///
/// ```
/// use pool_core::{PoolVec, decode};
/// use serde::de::{IntoDeserializer, value::Error};
///
/// let mut tags = PoolVec::<String>::new();
/// let message = |words: Vec<&'static str>| IntoDeserializer::<Error>::into_deserializer(words);
///
/// decode(&mut tags, message(vec!["a rather long tag", "ripe"]))?;
/// decode(&mut tags, message(vec!["red"]))?;
/// assert_eq!(*tags, ["red"]);
/// assert!(tags[0].capacity() >= "a rather long tag".len());
/// # Ok::<(), Error>(())
/// ```
pub fn decode<'de, T: Poolable + Deserialize<'de>, D: Deserializer<'de>>(
    object: &mut T,
    from: D,
) -> Result<(), D::Error> {
    life::end(object, None);
    object.before_spawn();
    // Its owner will end a life in the object, so an error or a panic must begin one.
    let fill = |object: &mut T| depth::limited(|| T::deserialize_in_place(from, object));
    life::guarded_on(object, fill, life::begin_afresh)
        .inspect(|()| object.__begin_loaded::<Decoded>())
        .inspect_err(|_| life::begin_afresh(object))
}
