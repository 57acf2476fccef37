//! `mopsus repl`, the server of `mopsus view`, and `--picture`, as a user calls them.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use crate::command_line::{Outcome, mopsus};
use crate::support::folder_of;

const ANN: &str = "likes(tea).
warm(X) :- hot(X) & likes(X).
concept cosy(X) : hot(X).
!go.
+!go <- +hot(tea);
   .send(bo, achieve, double(2));
   .wait(100);
   !pick(3).
@small +!pick(N) : N < 2 <- .print(small).
@big +!pick(N) : N > 2 <- .print(big).
+!pick(_) <- .print(other).";
const BO: &str = "+!double(N)[source(S)] <- .send(S, tell, result(N * 2)).";

fn command(folder: &Path, verb: &str, args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_mopsus"));
    command.current_dir(folder).env("NO_COLOR", "1").arg(verb).args(args);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

fn repl(folder: &Path, args: &[&str], script: &str) -> Outcome {
    let mut child = command(folder, "repl", args).spawn().unwrap();
    child.stdin.take().unwrap().write_all(script.as_bytes()).unwrap();
    let (done, text) = (child.wait_with_output().unwrap(), |bytes| String::from_utf8(bytes).unwrap());
    Outcome { status: done.status.code().unwrap(), output: text(done.stdout), errors: text(done.stderr) }
}

/// The lines that start with `> ` are the script, and the others are all that it prints.
#[track_caller]
fn assert_dialogue(args: &[&str], dialogue: &str) {
    let (script, expected): (Vec<_>, Vec<_>) =
        dialogue.trim().lines().map(str::trim).partition(|line| line.starts_with("> "));
    let script: String = script.iter().flat_map(|line| [&line[2..], "\n"]).collect();
    let said = repl(folder_of(&[("ann.asl", ANN), ("bo.asl", BO)]).path(), args, &script);
    assert_eq!((said.status, &*said.errors), (0, ""));
    assert_eq!(said.output.lines().map(str::trim).collect::<Vec<_>>(), expected);
}

#[test]
fn a_blank_agent_takes_beliefs_rules_plans_and_goals() {
    assert_dialogue(
        &[],
        "> +n(1); +n(2)
        > big(X) :- n(X) & X > 1.
        > ?big(X)
        big(2)
        > +!say(X) <- .print(X).
        > !say(hello)
        [main] hello
        > -n(2)
        > ?big(X)
        no",
    );
}

#[test]
fn why_gives_the_plans_for_a_goal_and_the_origin_of_a_belief() {
    assert_dialogue(
        &["ann.asl", "bo.asl"],
        "> run
        [ann] big
        at round 4, the run ends: nothing is left to do
        > why !pick
        ann, at round 3: plan `+!pick(3)`
          in +!pick(3), at `.print(big)`  (ann.asl:10)
          in +!go, at `!pick(3)`  (ann.asl:8)
        Its plans for `+!pick(3)`, at round 3:
          @small .print(small): `3 < 2` is false  (ann.asl:9)
        * @big .print(big): the first plan that applies  (ann.asl:10)
          .print(other): it applies too, but is written later  (ann.asl:11)
        > why likes(tea)
        ann believes `likes(tea)`
        It has believed it from the start.
        > why result(X)
        ann believes `result(4)`
        It read the message `tell result(4)` from bo at round 2.
        > why cosy(X)
        ann believes `cosy(tea)`
        It follows from `hot(tea)`.  (ann.asl:3)
        That came to hold at round 0.",
    );
}

#[test]
fn cycles_and_breakpoints_stop_within_a_round() {
    assert_dialogue(
        &["ann.asl", "bo.asl"],
        "> cycle 3
        at round 0, cycle 3 of 3: step `.wait(100)`  (ann.asl:7)
        > cycle -2
        at round 0, cycle 1 of 3: plan `+!go`, step `+hot(tea)`  (ann.asl:5)
        > break if result(4)
        a breakpoint is set: if result(4), for ann
        > break @big
        a breakpoint is set: @big
        > run
        halted by if result(4), for ann, at round 2, cycle 1 of 1: no step of its own
        > run
        halted by @big, at round 3, cycle 2 of 2: plan `+!pick(3)`, step `.print(big)`, print `big`  (ann.asl:10)
        > run
        [ann] big
        at round 4, the run ends: nothing is left to do",
    );
}

#[test]
fn an_edit_is_replayed_until_a_restart() {
    assert_dialogue(
        &["ann.asl", "bo.asl"],
        "> step
        at round 1
        > +hot(soup)
        [ann] big
        > go 0
        at round 0
        > ?hot(soup)
        no
        > go 2
        at round 2
        > why hot(soup)
        ann believes `hot(soup)`
        A step from the console added it at round 1.
        > restart
        at round 0
        > go 2
        at round 2
        > ?hot(soup)
        no",
    );
}

#[test]
fn a_script_goes_on_after_a_wrong_line_and_ends_with_status_2() {
    let said = repl(Path::new("."), &[], "stpe\n.print(after)\nquit\n.print(never)\n");
    assert_eq!((said.status, &*said.output), (2, "[main] after\n"));
    assert!(said.errors.contains("did you mean `step`?"), "{}", said.errors);
}

#[test]
fn each_architecture_shows_its_state_and_its_reasons() {
    for (example, script, state, reason) in [
        ("bridge", "go 6\nfutures\nwhy", "stuck: drive drive drive drive", "but foresight chose another way"),
        ("hanoi", "go 5\nmind\nwhy", "* move(2,c) | 5 | 25", "move(1,c): score 17"),
        ("highway", "go 5\nmind\nwhy", "accelerate | 0 | last action", "* accelerate: value 0, by `cruise`"),
        ("mars", "go 5\nmind\nwhy", "unload | `carrying` is false", "* move(2): its condition holds"),
        ("vacuum", "go 5\nmind\nwhy", "* deduction | deduction | forward", "suck: `~do` of it is provable"),
        ("foragers", "go 7\nmind\nwhy", "* me_in(25,19) | 6.82 | intentions", "explored: rating 1"),
        ("loading_dock", "go 5\nmind\nwhy", "* plan | intentions | at(5,1)", "in the layer `plan`"),
        ("booking", "go 6\nmind\nwhy booked", "do(12,board(bob)) | bob", "inform(now,ann,booked(18))"),
        ("snow_white", "go 5\nmind\nwhy", "sometime(give(greedy)) | owed", "it satisfies the rules"),
    ] {
        let Outcome { output, errors, .. } = repl(Path::new("examples"), &[example], script);
        assert!(output.contains(state) && output.contains(reason), "{example}:\n{output}{errors}");
    }
}

#[test]
fn stepping_to_and_fro_leaves_the_trace_as_that_of_a_run() {
    let script = "step 3\nwhy\nmind\nback 2\ncycle 3\ncycle -2\nhistory\n?.random(X)\ngo 9\ngo 1
        break if .random(X) & X < 0.2\nrun\nclear\nrun\nback 3\nwhy\nrun\n";
    let folder = tempfile::tempdir().unwrap();
    for example in ["auction", "booking", "bridge", "foragers", "hanoi", "highway", "mars", "wolf_sheep"] {
        let path = std::path::absolute(Path::new("examples").join(example)).unwrap();
        let ticks: &[&str] = if example == "auction" { &[] } else { &["--ticks", "15"] };
        let args = |file: &'static str| [&[path.to_str().unwrap(), "--trace", file], ticks].concat();
        assert_eq!(mopsus(folder.path(), &[vec!["run"], args("run.jsonl")].concat()).status, 0);
        repl(folder.path(), &args("repl.jsonl"), script);
        let read = |file: &str| fs::read(folder.path().join(file)).unwrap();
        assert!(read("run.jsonl") == read("repl.jsonl"), "{example}");
    }
}

/// It ends when it is dropped, even if a test fails.
struct Server(Child);

impl Drop for Server {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).unwrap();
    }
}

#[test]
fn the_server_obeys_only_its_own_page() {
    let mut server =
        Server(command(Path::new("examples"), "view", &["auction", "--no-open"]).spawn().unwrap());
    let mut address = String::new();
    BufReader::new(server.0.stderr.as_mut().unwrap()).read_line(&mut address).unwrap();
    let (host, token) = address.trim().strip_prefix("http://").unwrap().split_once("/#token=").unwrap();
    assert!(host.starts_with("127.0.0.1:"), "{address}");
    let send = |request: &str, headers: &str, body: &str| {
        let (mut stream, mut answer) = (TcpStream::connect(host).unwrap(), String::new());
        let kind = "Content-Type: application/json\r\nConnection: close";
        let text =
            format!("{request} HTTP/1.1\r\n{headers}{kind}\r\nContent-Length: {}\r\n\r\n{body}", body.len());
        stream.write_all(text.as_bytes()).unwrap();
        stream.read_to_string(&mut answer).unwrap();
        answer
    };
    let (own, key) = (format!("Host: {host}\r\n"), format!("Authorization: Bearer {token}\r\n"));
    let step = r#"{"command":"step"}"#;
    for (status, request, headers, body) in [
        (200, "GET /", own.clone(), ""),
        (403, "GET /", "Host: other.example\r\n".into(), ""),
        (404, "GET /../Cargo.toml", own.clone(), ""),
        (403, "POST /api", format!("Host: other.example\r\n{key}"), step),
        (403, "POST /api", format!("{own}{key}Origin: http://other.example\r\n"), step),
        (403, "POST /api", format!("{own}{key}Origin: null\r\n"), step),
        (401, "POST /api", own.clone(), step),
        (401, "POST /api", format!("{own}Authorization: Bearer 00\r\n"), step),
        (401, "POST /interrupt", own.clone(), ""),
        (400, "POST /api", format!("{own}{key}"), "{"),
    ] {
        let answer = send(request, &headers, body);
        assert!(answer.starts_with(&format!("HTTP/1.1 {status}")), "{request}\n{headers}\n{answer}");
    }
    // None of the steps that it refused was taken.
    let answer = send("POST /api", &format!("{own}{key}Origin: http://{host}\r\n"), step);
    assert!(answer.contains(r#""text":"at round 1""#), "{answer}");
}

fn picture(world: &str, file: &str) -> (Outcome, String) {
    let folder = folder_of(&[("a.asl", ""), ("a.world", world)]);
    let ran = mopsus(folder.path(), &["run", "a.asl", "a.world", "--picture", file]);
    (ran, fs::read_to_string(folder.path().join(file)).unwrap_or_default())
}

#[test]
fn a_space_with_no_draw_has_a_picture() {
    for (world, circles, lines) in [
        ("space at(_, X, Y)[grid(4, 4)]. at(cat, 1, 2).", 1, 0),
        ("space at(_, X, Y)[plane(9, 9)]. at(cat, 1.5, 2).", 1, 0),
        (r#"space at(_, X, Y)[map([".#", ".."])]. at(cat, 0, 0)."#, 1, 0),
        ("space road(A, B, L)[roads]. space at(_, P)[on(road)]. road(inn, mill, 4). at(cat, inn).", 3, 1),
    ] {
        let (ran, svg) = picture(world, "p.svg");
        let counts = (svg.matches("<circle").count(), svg.matches("<line").count());
        assert_eq!((ran.status, counts, svg.contains("cat")), (0, (circles, lines), true), "{world}");
    }
}

#[test]
fn a_label_in_a_picture_is_never_markup() {
    let (_, svg) = picture(r#"draw circle(0, 0)[label("<script>&"), colour("<b>")]."#, "p.svg");
    assert!(svg.contains("&lt;script&gt;&amp;") && !svg.contains("<script") && !svg.contains("<b>"), "{svg}");
}

#[test]
fn a_picture_needs_something_to_draw_and_a_name_that_fits() {
    for (world, file) in [("lamp(on).", "p.svg"), ("draw circle(0, 0).", "p.png")] {
        let (ran, svg) = picture(world, file);
        assert_eq!((ran.status, &*svg), (2, ""), "{}", ran.errors);
    }
}
