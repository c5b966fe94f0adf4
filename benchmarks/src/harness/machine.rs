//! Says where the figures come from.

use std::process::Command;
use std::{env, fs, thread};

pub fn describe() -> String {
    let cpu = cpu().unwrap_or_else(|| env::consts::ARCH.to_owned());
    let cores = thread::available_parallelism().map_or(1, usize::from);
    let rustc = output("rustc", &["--version"]).unwrap_or_else(|| "unknown rustc".to_owned());
    format!("{cpu}, {cores} cores, {}, {rustc}", env::consts::OS)
}

fn cpu() -> Option<String> {
    let Ok(info) = fs::read_to_string("/proc/cpuinfo") else {
        return output("sysctl", &["-n", "machdep.cpu.brand_string"]);
    };
    let line = info.lines().find(|line| line.starts_with("model name"))?;
    Some(line.split_once(':')?.1.trim().to_owned())
}

fn output(program: &str, arguments: &[&str]) -> Option<String> {
    let output = Command::new(program).args(arguments).output().ok()?;
    let text = String::from_utf8(output.stdout).ok()?;
    output.status.success().then(|| text.trim().to_owned())
}
