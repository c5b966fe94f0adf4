//! One client never sees another's data: decoding into a used object equals decoding afresh.

use pool_core::{Poolable, pool};
use proptest::prelude::*;
use serde::Deserialize;

use crate::message::{ALIVE, Message, Sender};
use crate::support::random::seeded;
use crate::{from_json, from_postcard};

/// Decodes a random message into `used`, and returns the same bytes deserialised afresh.
fn receive(used: &mut Message, sender: &mut Sender) -> Option<Message> {
    let message = sender.message(2);
    if sender.0.bool() {
        let mut json = serde_json::to_vec(&message).unwrap();
        sender.damage(&mut json);
        let fresh = Message::deserialize(&mut serde_json::Deserializer::from_slice(&json));
        let error = from_json(used, &json).err().map(|error| error.to_string());
        assert_eq!(error, fresh.as_ref().err().map(ToString::to_string));
        fresh.ok()
    } else {
        let mut bytes = postcard::to_allocvec(&Message::deserialize(message).unwrap()).unwrap();
        sender.damage(&mut bytes);
        let fresh = postcard::from_bytes(&bytes);
        assert_eq!(
            from_postcard(used, &bytes).err().as_ref(),
            fresh.as_ref().err()
        );
        fresh.ok()
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_used_object_equals_a_fresh_one_and_the_hooks_balance(seed: u64) {
        ALIVE.set(0);
        let (mut messages, mut sender) = (pool!(<Message> { max: 1 }), Sender(fastrand::Rng::with_seed(seed)));
        for _ in 0..8 {
            let handle = messages.spawn().unwrap();
            let used = &mut messages[handle];
            for _ in 0..sender.0.u8(1..4) {
                let mut fresh = receive(used, &mut sender).unwrap_or_default();
                fresh.on_spawn_loaded();
                prop_assert_eq!(&*used, &fresh);
                fresh.on_despawn();
                if sender.0.bool() {
                    used.replies.push_with(|reply| reply.user.push_str("pushed"));
                }
                prop_assert_eq!(used.handle(), ALIVE.get());
            }
            messages.release(handle);
            prop_assert_eq!(ALIVE.get(), 0);
        }
    }
}
