//! Measures `pool-core` beside its peers. See [`USAGE`].

mod harness;
mod messages;
mod objects;
mod pool;
mod probes;
mod shared;
mod studies;

use std::process::ExitCode;
use std::{env, fs};

use anyhow::{Context, Result, ensure};

use harness::chart::Chart;
use harness::{Outcome, Table, Workload, machine, markdown};

#[cfg(feature = "mimalloc")]
#[global_allocator]
static HEAP: mimalloc::MiMalloc = mimalloc::MiMalloc;

const USAGE: &str = "\
Usage: cargo run --release --manifest-path benchmarks/Cargo.toml -- [ARGUMENTS]

  (none)                              measure everything, and redraw the chart
  WORD...                             measure what has any of the words in its name
  --list                              print the names
  --repeat WORKLOAD CONTENDER ROUNDS  run one contender alone, for a profiler
  --fill GROWTH OBJECTS               fill and empty one pool, for a profiler";

fn main() -> ExitCode {
    let arguments: Vec<_> = env::args().skip(1).collect();
    let arguments: Vec<_> = arguments.iter().map(String::as_str).collect();
    let result = match arguments[..] {
        ["--list"] => {
            names().for_each(|name| println!("{name}"));
            Ok(())
        }
        ["--repeat", workload, contender, rounds] => repeat(workload, contender, rounds),
        ["--fill", growth, objects] => probes::instructions::fill_and_empty(growth, objects),
        _ if arguments.iter().any(|word| word.starts_with('-')) => Err(anyhow::anyhow!(USAGE)),
        _ => measure(&arguments),
    };
    if let Err(error) = result {
        eprintln!("{error:#}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

/// The five that the chart shows come first.
fn tables() -> Vec<Table> {
    let mut tables = vec![pool::table(), pool::rollback::table()];
    tables.extend(shared::tables());
    tables.extend([
        pool::options::costs(),
        pool::options::recycling(),
        pool::options::loading(),
    ]);
    tables.extend(studies::tables());
    tables
}

fn workloads() -> impl Iterator<Item = Workload> {
    tables().into_iter().flat_map(|table| table.workloads)
}

fn names() -> impl Iterator<Item = String> {
    let probes = probes::ALL.map(|probe| probe.name.to_owned());
    workloads().map(|workload| workload.name).chain(probes)
}

fn measure(words: &[&str]) -> Result<()> {
    ensure!(
        !cfg!(debug_assertions),
        "a debug build's figures mean nothing: add --release"
    );
    for word in words {
        ensure!(
            names().any(|name| name.contains(word)),
            "no name has `{word}` in it: see --list"
        );
    }
    let wanted = |name: &str| words.is_empty() || words.iter().any(|word| name.contains(word));
    let mimalloc = cfg!(feature = "mimalloc");
    let allocator = if mimalloc {
        "mimalloc"
    } else {
        "the system allocator"
    };
    let machine = machine::describe();
    println!("\n## With {allocator}\n\n{machine}.");
    println!("Medians of interleaved rounds. Ratio: the best peer's time ÷ the first column's.");

    let tables = tables();
    let mut results = Vec::new();
    for table in &tables {
        let workloads = table.workloads.iter().filter(|w| wanted(&w.name));
        let outcomes: Vec<_> = workloads.map(Workload::race).collect();
        markdown::print_outcomes(table.title, &outcomes);
        results.push(outcomes);
    }
    if mimalloc {
        return Ok(());
    }
    if words.is_empty() {
        draw(&results, &machine)?;
    }
    let mut probes = probes::ALL.iter().filter(|probe| wanted(probe.name));
    probes.try_for_each(|probe| (probe.run)())
}

fn draw(results: &[Vec<Outcome>], machine: &str) -> Result<()> {
    let groups = &[
        ("Pool, 10,000 live objects", &results[0][..]),
        // The first row there does not compare like with like.
        ("Save and restore", &results[1][1..]),
        ("SharedPool, 4 KiB buffers", &results[2]),
        ("SharedPool in a pipeline", &results[3]),
        ("LocalPool, 4 KiB buffers", &results[4]),
    ];
    let images = probes::package_dir().join("../docs/images");
    fs::create_dir_all(&images)
        .and_then(|()| {
            fs::write(
                images.join("speed.svg"),
                Chart { groups, machine }.to_string(),
            )
        })
        .with_context(|| format!("cannot write the chart in {}", images.display()))
}

fn repeat(workload: &str, contender: &str, rounds: &str) -> Result<()> {
    let rounds: usize = rounds.parse().context("ROUNDS must be a whole number")?;
    let workload = workloads()
        .find(|w| w.name == workload)
        .with_context(|| format!("no workload is named `{workload}`: see --list"))?;
    let names: Vec<_> = workload.contenders.iter().map(|c| c.name).collect();
    let position = (names.iter().position(|&name| name == contender))
        .with_context(|| format!("no contender is named `{contender}`: choose from {names:?}"))?;
    let mut play = workload.contenders[position].prepare();
    for _ in 0..rounds {
        println!("{} ns", markdown::figure(play().nanos));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use crate::harness::{Contender, Role, Round, Workload};

    #[test]
    fn the_contenders_of_every_workload_do_the_same_work() {
        for workload in super::workloads() {
            assert!(
                workload.race().best(Role::Ours).is_some(),
                "{}",
                workload.name
            );
        }
    }

    #[test]
    #[should_panic = "did different work"]
    fn a_contender_that_does_other_work_stops_the_race() {
        let contender =
            |sum| Contender::new("", Role::Peer, move || move || Round::time(1, || sum));
        let workload = Workload {
            name: String::new(),
            label: String::new(),
            target: None,
            contenders: vec![contender(1), contender(2)],
        };
        workload.race();
    }
}
