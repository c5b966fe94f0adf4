//! A handle reaches its own life or nothing, across real processes.

use std::env;
use std::process::Command;

use pool_core::{Policy, Pool, PoolHandle, Snapshot};
use serde::{Deserialize, Serialize};

const TEST: &str = "runs::each_run_loads_the_last_ones_save";
const INPUT: &str = "POOL_TEST_LAST_RUN";
const OUTPUT: &str = "this run: ";

/// A life, by each of its names. Its object is its index in the list of all lives.
#[derive(Serialize, Deserialize)]
struct Known {
    handle: PoolHandle<String>,
    bits: u128,
    number: u64,
}

#[derive(Default, Serialize, Deserialize)]
struct Run {
    lives: Vec<Known>,
    save: Snapshot<String>,
}

impl Run {
    fn spawn(&mut self, pool: &mut Pool<String>) {
        let handle = pool
            .spawn_with(|name| *name = self.lives.len().to_string())
            .unwrap();
        assert!(self.lives.iter().all(|life| life.handle != handle));
        let (bits, number) = (handle.to_bits(), handle.to_u64());
        self.lives.push(Known {
            handle,
            bits,
            number,
        });
        self.check(pool);
    }

    fn check(&self, pool: &Pool<String>) {
        pool_core::__private::check_invariants(pool);
        let mut reached = 0;
        for (
            index,
            &Known {
                handle,
                bits,
                number,
            },
        ) in self.lives.iter().enumerate()
        {
            assert_eq!(PoolHandle::from_bits(bits), Some(handle));
            assert_eq!(
                pool.handle_from_u64(number),
                pool.contains(handle).then_some(handle)
            );
            if let Some(name) = pool.get(handle) {
                assert_eq!(*name, index.to_string());
                reached += 1;
            }
        }
        assert_eq!(reached, pool.len());
    }

    /// Holds handles from before a load, from after a save, and from before a quickload.
    fn play(&mut self) {
        let mut pool = Pool::new("units", Policy::new().ordered(true)).unwrap();
        (0..3).for_each(|_| self.spawn(&mut pool));
        for _ in 0..2 {
            pool.restore(&self.save).unwrap();
            assert!(pool.iter().eq(self.save.iter()));
            self.check(&pool);
            if let Some((oldest, _)) = pool.oldest_first().unwrap().nth(1) {
                pool.release(oldest);
            }
            (0..2).for_each(|_| self.spawn(&mut pool));
        }
        self.save = pool.snapshot();
        self.spawn(&mut pool);
    }
}

#[test]
fn each_run_loads_the_last_ones_save() {
    if let Ok(last) = env::var(INPUT) {
        let mut run: Run = serde_json::from_str(&last).unwrap();
        run.play();
        return println!("\n{OUTPUT}{}", serde_json::to_string(&run).unwrap());
    }
    let mut last = serde_json::to_string(&Run::default()).unwrap();
    for _ in 0..12 {
        let mut child = Command::new(env::current_exe().unwrap());
        let output = child
            .args([TEST, "--exact", "--nocapture"])
            .env(INPUT, &last)
            .output()
            .unwrap();
        assert!(
            output.status.success(),
            "{}",
            String::from_utf8_lossy(&output.stderr)
        );
        let stdout = String::from_utf8(output.stdout).unwrap();
        last = stdout
            .lines()
            .find_map(|line| line.strip_prefix(OUTPUT))
            .unwrap()
            .into();
    }
    let run: Run = serde_json::from_str(&last).unwrap();
    assert_eq!((run.lives.len(), run.save.len()), (12 * 8, 13));
}
