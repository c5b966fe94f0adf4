//! A rule that wipes a secret runs, with the pool's template, however its object goes.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::{Arc, Mutex};

use pool_core::{LocalPool, LocalPooled, Policy, Pool, PoolVec, Poolable, Pools};

/// The password and the role of each login that was dropped.
type Seen = Arc<Mutex<Vec<(String, u8)>>>;

type SignIn<'a> = &'a dyn Fn(&mut Login);

#[derive(Clone, Default, Poolable)]
struct Login {
    #[reset(with = String::clear)]
    password: String,
    #[reset(template)]
    role: u8,
    #[keep]
    seen: Option<Seen>,
}

impl Drop for Login {
    fn drop(&mut self) {
        if let Some(seen) = &self.seen {
            let left = (self.password.clone(), self.role);
            seen.lock().unwrap().push(left);
        }
    }
}

const GUEST: u8 = 3;

fn guest() -> Login {
    let mut login = Login::default();
    login.role = GUEST;
    login
}

fn pool() -> Pool<Login> {
    Pool::from_template("logins", Policy::new(), guest()).unwrap()
}

fn guards(policy: Policy) -> LocalPool<Login> {
    LocalPool::from_template("logins", policy, guest()).unwrap()
}

fn fail() -> ! {
    resume_unwind(Box::new(()))
}

/// What is left in the one object that `scenario` signs in with.
fn left_by(scenario: impl FnOnce(SignIn)) -> (String, u8) {
    let seen = Seen::default();
    let sign_in = |login: &mut Login| {
        login.password.push_str("secret");
        (login.role, login.seen) = (9, Some(Arc::clone(&seen)));
    };
    let _ = catch_unwind(AssertUnwindSafe(|| scenario(&sign_in)));
    let [left] = seen.lock().unwrap().clone().try_into().unwrap();
    left
}

#[test]
fn a_pool_resets_every_object_that_it_drops() {
    let scenarios: [fn(SignIn); 7] = [
        |sign_in| _ = pool().spawn_with(sign_in),
        |sign_in| {
            let mut pools = Pools::new();
            let logins = pools.insert(pool()).unwrap();
            pools[logins].spawn_with(sign_in).unwrap();
        },
        |sign_in| {
            _ = pool().spawn_with(|login| {
                sign_in(login);
                fail()
            });
        },
        |sign_in| drop(guards(Policy::new().max_idle(0)).acquire_with(sign_in)),
        |sign_in| LocalPooled::discard(guards(Policy::new()).acquire_with(sign_in).unwrap()),
        |sign_in| {
            _ = guards(Policy::new()).acquire_with(|login| {
                sign_in(login);
                fail()
            });
        },
        |sign_in| {
            let logins = guards(Policy::new());
            let _login = logins.acquire_with(sign_in);
            fail()
        },
    ];
    assert_eq!(
        scenarios.map(left_by),
        [const { (String::new(), GUEST) }; 7]
    );
}

#[test]
fn a_container_resets_an_element_whose_set_up_failed() {
    let left = left_by(|sign_in| {
        PoolVec::new().push_with(|login| {
            sign_in(login);
            fail()
        });
    });
    assert_eq!(left, (String::new(), 0));
}
