//! `--timeout`, `--memory` and the limits that the system sets.

use crate::support::{Folder, run};

#[test]
fn every_command_takes_the_limits() {
    let help = run("--help").ends(0);
    let listed =
        help.lines().skip_while(|&line| line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let commands: Vec<&str> = listed.filter_map(|line| line.strip_prefix("  ")?.split(' ').next()).collect();
    assert!(commands.contains(&"encode"), "{help}");
    for command in commands.into_iter().filter(|&command| !["", "help"].contains(&command)) {
        let help = run(&format!("{command} --help")).ends(0);
        assert!(help.contains("--timeout") && help.contains("--memory"), "{command}");
    }
}

#[test]
fn the_memory_that_is_given_bounds_the_whole_run() {
    for command in [
        "count pack pentominoes:any 100x100 tatami",
        "encode pack pentominoes:100 100x60 --format cnf",
        "check cover queen 5000x5000 --solution a1",
    ] {
        run(&format!("{command} --memory 20M")).refuses("more than 20 MB of memory");
    }
}

#[test]
fn a_small_address_space_gives_a_message() {
    let folder = Folder::new();
    let encoded = folder.shell("ulimit -v 400000; chequer encode pack pentominoes:100 100x60 --format cnf");
    encoded.refuses("more memory than the system allows");
    let counted = folder.shell("ulimit -v 512000; chequer count dominoes 8x8 gaps any --total --json");
    assert_eq!(counted.json(0)["total"], "179788343101980135");
    folder.shell("ulimit -v 512000; chequer count dominoes 4x4 --threads 64").refuses("64 more threads");
}

#[test]
fn a_file_past_the_size_limit_gives_a_message_and_leaves_nothing() {
    let folder = Folder::new();
    let ran = folder.shell("ulimit -f 0; chequer count dominoes 4x4 --checkpoint run.json");
    assert!(ran.err.contains("cannot write run.json"), "{ran:?}");
    ran.ends(1);
    assert_eq!(std::fs::read_dir(folder.path("")).unwrap().count(), 0);
}

#[test]
#[cfg(target_os = "linux")]
fn the_counter_keeps_within_its_memory() {
    // With no limit, this sweep's states would fill gigabytes.
    let folder = Folder::new();
    let line = "count dominoes 28x28 gaps any --total --timeout 2 --memory 20M";
    let mut child = folder.command(line).spawn().unwrap();
    let mut peak_kilobytes = 0;
    while child.try_wait().unwrap().is_none() {
        let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        if let Some(peak) = status.lines().find_map(|line| line.strip_prefix("VmHWM:")) {
            peak_kilobytes = peak.trim_end_matches("kB").trim().parse().unwrap();
        }
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    assert_eq!(child.wait().unwrap().code(), Some(3));
    // The program's own code is resident too.
    assert!((1..60_000).contains(&peak_kilobytes), "{peak_kilobytes} kB");
}

#[test]
fn the_advice_on_memory_is_true() {
    let line = "chequer count dominoes 26x26 gaps any --total --method frontier --memory 8G";
    Folder::new().shell(&format!("ulimit -v 512000; {line}")).refuses("all that the system allows");
}
