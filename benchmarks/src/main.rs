//! Measures `pool-core` beside its peers. See [`USAGE`].

mod harness;
mod objects;
mod pool;
mod shared;

use std::env;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};

use harness::{Table, Workload, markdown};

const USAGE: &str = "\
Usage: cargo run --release --manifest-path benchmarks/Cargo.toml -- [ARGUMENTS]

  (none)                              measure everything
  WORD...                             measure what has any of the words in its name
  --list                              print the names
  --repeat WORKLOAD CONTENDER ROUNDS  run one contender alone, for a profiler";

fn main() -> ExitCode {
    let arguments: Vec<_> = env::args().skip(1).collect();
    let arguments: Vec<_> = arguments.iter().map(String::as_str).collect();
    let result = match arguments[..] {
        ["--list"] => {
            workloads().for_each(|workload| println!("{}", workload.name));
            Ok(())
        }
        ["--repeat", workload, contender, rounds] => repeat(workload, contender, rounds),
        _ if arguments.iter().any(|word| word.starts_with('-')) => Err(anyhow::anyhow!(USAGE)),
        _ => measure(&arguments),
    };
    if let Err(error) = result {
        eprintln!("{error:#}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

fn tables() -> Vec<Table> {
    vec![pool::table(), shared::table()]
}

fn workloads() -> impl Iterator<Item = Workload> {
    tables().into_iter().flat_map(|table| table.workloads)
}

fn measure(words: &[&str]) -> Result<()> {
    let wanted = |name: &str| words.is_empty() || words.iter().any(|word| name.contains(word));
    ensure!(
        workloads().any(|w| wanted(&w.name)),
        "nothing matches: see --list"
    );
    for table in tables() {
        let workloads = table.workloads.iter().filter(|w| wanted(&w.name));
        let outcomes: Vec<_> = workloads.map(Workload::race).collect();
        markdown::print_outcomes(table.title, &outcomes);
    }
    Ok(())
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
