//! A pool as a value.

use pool_core::{Policy, Pool, Poolable, pool};

use crate::{Enemy, Socket};

#[test]
fn braces_are_optional() {
    let enemies: Pool<Enemy> = pool!(<Enemy>);
    assert_eq!(enemies.policy(), Policy::new());
    assert_eq!(pool!(<Enemy> { prewarm: 3, growth: Fixed }).max(), 3);
}

#[test]
fn is_named_after_the_type_as_written() {
    assert_eq!(pool!(<crate::Enemy>).name(), "crate::Enemy");
    assert_eq!(
        pool!(<Vec<(u8, &'static str)>>).name(),
        "Vec<(u8, &'static str)>"
    );
    assert_eq!(pool!(<[Enemy; 2]>).name(), "[Enemy; 2]");
}

#[test]
fn the_name_and_the_source_may_use_locals() {
    let (health, port, name) = (12, 8080, format!("wave {}", 3));
    let mut enemies = pool!(<Enemy> { name: &name, template: Enemy { health } });
    let mut sockets = pool!(<Socket> { factory: move || Socket(port) });
    let (enemy, socket) = (enemies.spawn().unwrap(), sockets.spawn().unwrap());
    assert_eq!(
        (enemies.name(), enemies[enemy].health, sockets[socket].0),
        ("wave 3", 12, 8080)
    );
}

#[test]
fn the_type_may_be_generic_or_borrow() {
    fn two<T: Poolable + Default>() -> Pool<T> {
        pool!(<T> { max: 2 })
    }
    assert_eq!(two::<String>().capacity(), 2);

    let text = String::from("local");
    let mut lists = pool!(<Vec<&str>>);
    let list = lists.spawn_with(|list| list.push(&text)).unwrap();
    assert_eq!(lists[list], ["local"]);
}

impl Enemy {
    fn pool() -> Pool<Self> {
        pool!(<Self> { template: Self { health: 1 }, max: 5 })
    }
}

#[test]
fn the_type_may_be_self() {
    assert_eq!(Enemy::pool().max(), 5);
}
