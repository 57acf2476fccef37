//! `mopsus sweep`, as a user calls it.

use std::fs;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use tempfile::TempDir;

use crate::command_line::{Outcome, mopsus};
use crate::support::{folder_of, world_folder};

const TABLE: &str = "param sides(6). param note(none).
action roll : sides(Sides) <- .tally(total, math.floor(math.random(Sides)) + 1).
measure echo(Note) : note(Note).";

const PLAYER: &str = "param rolls(3).
!play.
+!play : rolls(Rolls) & Rolls < 0 <- !play; .print(never).
+!play : rolls(Rolls) <- for (.range(_, 1, Rolls)) { roll }.";

fn dice() -> TempDir {
    world_folder(TABLE, PLAYER)
}

fn call(folder: &TempDir, line: &str) -> Outcome {
    mopsus(folder.path(), &Vec::from_iter(line.split(' ')))
}

#[track_caller]
fn sweep(folder: &TempDir, args: &str) -> Outcome {
    let done = call(folder, &format!("sweep {args}"));
    assert_eq!(done.status, 0, "{args}: {}", done.errors);
    done
}

#[track_caller]
fn assert_refused(folder: &TempDir, args: &str, reason: &str) {
    let done = call(folder, &format!("sweep {args}"));
    assert!(done.status == 2 && done.errors.contains(reason), "{args}: {}", done.errors);
}

fn read(folder: &TempDir, file: &str) -> String {
    fs::read_to_string(folder.path().join(file)).unwrap()
}

/// For a table that has no comma in a cell.
fn column(table: &str, name: &str) -> Vec<String> {
    let place = table.lines().next().unwrap().split(',').position(|own| own == name).unwrap();
    table.lines().skip(1).map(|line| line.split(',').nth(place).unwrap().to_owned()).collect()
}

/// A sweep under way, which is killed when this is dropped.
struct Running(Child);

impl Running {
    fn start(folder: &TempDir, args: &str) -> Running {
        let mut command = Command::new(env!("CARGO_BIN_EXE_mopsus"));
        command.current_dir(folder.path()).arg("sweep").args(args.split(' '));
        Running(command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap())
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.0.kill().unwrap();
        self.0.wait().unwrap();
    }
}

fn lines_in(record: &Path) -> usize {
    fs::read_to_string(record).unwrap_or_default().matches('\n').count()
}

fn await_lines(record: &Path, lines: usize) {
    let start = Instant::now();
    while lines_in(record) < lines {
        assert!(start.elapsed() < Duration::from_secs(60), "the record never came to {lines} lines");
        std::thread::sleep(Duration::from_millis(1));
    }
}

#[test]
fn each_row_is_the_run_with_its_values_and_seed() {
    let folder = dice();
    sweep(&folder, ". --set main=1,2 --set sides=6,100 --seed 7 --seeds 2 --out rows.csv");
    let mut expected = "main,sides,seed,stop,ticks,echo,total\n".to_owned();
    for (players, sides) in [(1, 6), (1, 100), (2, 6), (2, 100)] {
        for seed in [7, 8] {
            let settings = format!("--set main={players} --set sides={sides} --seed {seed}");
            call(&folder, &format!("run . {settings} --summary end.json"));
            let end: serde_json::Value = serde_json::from_str(&read(&folder, "end.json")).unwrap();
            expected += &format!("{players},{sides},{seed},idle,3,none,{}\n", end["measures"]["total"]);
        }
    }
    assert_eq!(read(&folder, "rows.csv"), expected);
}

#[test]
fn ranges_step_in_decimals() {
    for (values, expected) in [
        ("1..3", "1 2 3"),
        ("1..10:4", "1 5 9"),
        ("0..0.3:0.1", "0 0.1 0.2 0.3"),
        ("0.3..-0.1:-0.1", "0.3 0.2 0.1 0 -0.1"),
        ("-2..-1,5,7..8", "-2 -1 5 7 8"),
    ] {
        let folder = dice();
        sweep(&folder, &format!(". --set note={values} --out rows.csv"));
        assert_eq!(column(&read(&folder, "rows.csv"), "echo").join(" "), expected);
    }
}

#[test]
fn a_comma_inside_a_term_does_not_split_it() {
    let folder = dice();
    sweep(&folder, r#". --set note=[1,2],f(a,b),"c\",d",'e,f',g --out rows.csv"#);
    let rows = read(&folder, "rows.csv");
    assert_eq!(rows.lines().count(), 6, "{rows}");
    for cell in [r#""[1,2]""#, r#""f(a,b)""#, r#""c"",d""#, "g"] {
        assert!(rows.contains(&format!("\n{cell},0,idle,")), "{rows}");
    }
}

#[test]
fn text_does_not_become_a_formula() {
    let folder = dice();
    sweep(&folder, r#". --set note="=1+1","@a","-b","+c",-1 --ticks 1 --out rows.csv --series ticks.csv"#);
    let mut ticks = column(&read(&folder, "ticks.csv"), "echo");
    ticks.dedup();
    for cells in [column(&read(&folder, "rows.csv"), "note"), ticks] {
        assert_eq!(cells, ["'=1+1", "'@a", "'-b", "'+c", "-1"]);
    }
}

#[test]
fn wrong_input_is_refused_before_anything_is_written() {
    let folder = dice();
    let files = || fs::read_dir(folder.path()).unwrap().count();
    let before = files();
    for (args, reason) in [
        ("--set sides=3..1 --out rows.csv", "write `3..1:-1`"),
        ("--set sides=1..3:0 --out rows.csv", "the step cannot be 0"),
        ("--set sides=1,,2 --out rows.csv", "a value is missing"),
        ("--set sides=1,1.0 --out rows.csv", "has the value `1` twice"),
        ("--set sides=1 --set sides=2 --out rows.csv", "is set twice"),
        ("--set note=True,False --out rows.csv", "lower-case"),
        ("--set side=1 --out rows.csv", "did you mean `sides`?"),
        ("--set main=1.5 --out rows.csv", "a whole number"),
        ("--seeds 0 --out rows.csv", "this has 0"),
        ("--out rows.txt", "ends with `.csv` or `.parquet`"),
        ("--out rows.csv --plot means.png", "ends with `.svg`"),
        ("--out missing/rows.csv", "its folder does not exist"),
        ("--out rows.csv --series ./rows.csv", "named for two outputs"),
    ] {
        assert_refused(&folder, &format!(". {args}"), reason);
    }
    assert_eq!(files(), before);
}

#[test]
fn the_interval_is_students() {
    const T_FOR_FIVE_VALUES: f64 = 2.776;
    let folder = dice();
    let done = sweep(&folder, ". --seeds 5 --out rows.csv");
    let cells = column(&read(&folder, "rows.csv"), "total");
    let totals: Vec<f64> = cells.iter().map(|cell| cell.parse().unwrap()).collect();
    let mean = totals.iter().sum::<f64>() / 5.0;
    let variance = totals.iter().map(|total| (total - mean).powi(2)).sum::<f64>() / 4.0;
    let margin = T_FOR_FIVE_VALUES * (variance / 5.0).sqrt();
    assert!(done.output.contains(&format!("{mean:.1} ± {margin:.1} ")), "{}", done.output);
}

#[test]
fn a_run_that_fails_is_a_row_with_its_reason() {
    let folder = dice();
    let done = sweep(&folder, ". --set rolls=-1,2 --max-depth 50 --out rows.csv --plot means.svg");
    let rows = read(&folder, "rows.csv");
    assert_eq!(column(&rows, "stop"), ["limit", "idle"]);
    let errors = column(&rows, "error");
    assert!(errors[0].contains("limit of 50") && errors[1].is_empty(), "{rows}");
    assert!(done.errors.contains("1 of 2 runs failed. The first, with rolls=-1, seed 0"), "{}", done.errors);
    assert!(done.output.contains("none  1 limit"), "{}", done.output);
}

#[test]
fn no_file_depends_on_the_number_of_threads() {
    let files = |threads: u32| {
        let (folder, values) = (dice(), "--set sides=2,6,20 --set rolls=9,1 --seeds 10");
        let outputs = "--out rows.parquet --series ticks.csv --plot means.svg";
        sweep(&folder, &format!(". {values} {outputs} --threads {threads}"));
        assert_eq!(read(&folder, "ticks.csv").lines().count(), 1 + 3 * (10 + 2) * 10);
        assert!(read(&folder, "means.svg").contains("rolls = 9"));
        ["rows.parquet", "ticks.csv", "means.svg"].map(|file| fs::read(folder.path().join(file)).unwrap())
    };
    let alone = files(1);
    assert!(alone[0].starts_with(b"PAR1"));
    assert!(alone == files(4));
}

#[test]
fn a_sweep_that_is_killed_again_and_again_gives_the_rows_of_an_unbroken_one() {
    let args = ". --set sides=6,20 --set rolls=100 --seeds 150 --threads 2 --out rows.csv --series ticks.csv";
    let (unbroken, broken) = (dice(), dice());
    let means = sweep(&unbroken, args).output;
    let record = broken.path().join("rows.csv.runs");
    let mut kills_midway = 0;
    // Where in its work each kill finds the sweep is left to the scheduler.
    for lines in [0, 2, 10, 30, 70, 120, 180, 240, 301] {
        let before = lines_in(&record);
        let running = Running::start(&broken, args);
        await_lines(&record, lines);
        drop(running);
        assert!(lines_in(&record) >= before.max(lines));
        kills_midway += usize::from((2..301).contains(&lines_in(&record)));
    }
    assert!(kills_midway > 0);
    let resumed = sweep(&broken, args);
    assert!(resumed.errors.contains("300 of 300 runs were done before"), "{}", resumed.errors);
    assert_eq!(resumed.output, means);
    for file in ["rows.csv", "ticks.csv"] {
        assert!(read(&broken, file) == read(&unbroken, file), "{file} differs");
    }
}

#[test]
fn a_record_that_ends_in_half_a_line_resumes() {
    let (folder, args) = (dice(), ". --seeds 8 --out rows.csv");
    sweep(&folder, args);
    let rows = read(&folder, "rows.csv");
    let start: String = read(&folder, "rows.csv.runs").split_inclusive('\n').take(4).collect();
    fs::write(folder.path().join("rows.csv.runs"), format!("{start}{{\"run\":3,\"st")).unwrap();
    fs::remove_file(folder.path().join("rows.csv")).unwrap();
    assert!(sweep(&folder, args).errors.contains("3 of 8 runs were done before"));
    assert!(sweep(&folder, args).errors.contains("8 of 8 runs were done before"));
    assert_eq!(read(&folder, "rows.csv"), rows);
}

#[test]
fn another_experiment_is_not_mixed_in() {
    let folder = dice();
    sweep(&folder, "main.asl helper.asl --world main.world --out rows.csv");
    let kept = || [read(&folder, "rows.csv"), read(&folder, "rows.csv.runs")];
    let before = kept();
    for (args, difference) in [
        ("main.asl helper.asl", "world"),
        ("helper.asl main.asl --world main.world", "choice of agents"),
        ("main.asl helper.asl --world main.world --set sides=2", "list of values"),
        ("main.asl helper.asl --world main.world --seeds 2", "range of seeds"),
        ("main.asl helper.asl --world main.world --ticks 2", "length of run"),
        ("main.asl helper.asl --world main.world --max-depth 99", "limit"),
        ("main.asl helper.asl --world main.world --series ticks.csv", "choice of series"),
    ] {
        assert_refused(&folder, &format!("{args} --out rows.csv"), &format!("with another {difference}"));
    }
    assert_eq!(kept(), before);
}

#[test]
fn a_changed_source_is_refused_even_if_only_a_run_reads_it() {
    let parent = r#"!go. +!go <- .create_agent(child, "child.asl")."#;
    let (folder, args) = (folder_of(&[("a.asl", parent), ("child.asl", "young.")]), "a.asl --out rows.csv");
    sweep(&folder, args);
    for file in ["a.asl", "child.asl"] {
        let text = read(&folder, file);
        fs::write(folder.path().join(file), "changed.").unwrap();
        assert_refused(&folder, args, &format!("the source {file} has changed"));
        fs::write(folder.path().join(file), text).unwrap();
        sweep(&folder, args);
    }
}

#[test]
fn a_file_that_the_sweep_did_not_write_is_left_alone() {
    for file in ["rows.csv", "rows.csv.runs", "ticks.csv", "means.svg"] {
        let folder = dice();
        fs::write(folder.path().join(file), "mine").unwrap();
        assert_refused(&folder, ". --out rows.csv --series ticks.csv --plot means.svg", file);
        assert_eq!(read(&folder, file), "mine");
    }
}

#[test]
fn an_endless_sweep_holds_its_file_until_it_is_killed() {
    let folder = folder_of(&[("a.asl", "!go. +!go <- .wait(1); !go.")]);
    let running = Running::start(&folder, "a.asl --out rows.csv");
    await_lines(&folder.path().join("rows.csv.runs"), 1);
    assert_refused(&folder, "a.asl --until 1s --out rows.csv", "another sweep is at work");
    drop(running);
    sweep(&folder, "a.asl --until 1s --out rows.csv");
    assert_eq!(column(&read(&folder, "rows.csv"), "stop"), ["until"]);
}

#[cfg(unix)]
#[test]
fn ctrl_c_gives_up_the_runs_under_way_and_keeps_the_others() {
    let folder = folder_of(&[("a.asl", "param ends(true). !go. +!go : ends(true). +!go <- .wait(1); !go.")]);
    let record = folder.path().join("rows.csv.runs");
    let mut running = Running::start(&folder, "a.asl --set ends=true,false --seeds 2 --out rows.csv");
    await_lines(&record, 3);
    let signal = format!("kill -INT {}", running.0.id());
    assert!(Command::new("sh").arg("-c").arg(signal).status().unwrap().success());
    assert_eq!(running.0.wait().unwrap().code(), Some(130));
    assert_eq!(lines_in(&record), 3);
    assert!(!folder.path().join("rows.csv").exists());
}

#[test]
fn the_manual_shows_what_its_first_sweep_prints() {
    let page = fs::read_to_string("docs/experiments.md").unwrap();
    let (_, example) = page.split_once("$ mopsus sweep ").unwrap();
    let (args, shown) = example.split("```").next().unwrap().split_once('\n').unwrap();
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("rows.csv");
    let (args, _) = args.split_once(" --out ").unwrap();
    let mut line = Vec::from_iter(args.split(' '));
    line.insert(0, "sweep");
    line.extend(["--out", out.to_str().unwrap()]);
    let done = mopsus(Path::new("."), &line);
    assert_eq!(format!("{}{}", done.output, done.errors), shown);
    let start: String = read(&folder, "rows.csv").split_inclusive('\n').take(3).collect();
    assert!(page.contains(&start), "{start}");
}
