//! Files as people save them.

use mopsus::Options;

use crate::support::{folder_of, run, run_source};

const PROGRAM: &str = "// Grüße\n!go.\n+!go\n   <- .print(\"café\");\n      .print(2).\n";
const PRINTED: &str = "[main] café\n[main] 2\n";

fn forms_of(text: &str) -> Vec<Vec<u8>> {
    let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    vec![
        text.replace('\n', "\r\n").into(),
        text.replace('\n', "\r").into(),
        text.trim_end().into(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        marked.into(),
    ]
}

#[test]
fn encodings_and_line_ends_change_nothing() {
    let projects = forms_of("// Grüße\nMAS m {\n agents: main;\n}\n");
    for (agent, project) in forms_of(PROGRAM).into_iter().zip(projects) {
        let folder = folder_of(&[("main.asl", agent), ("m.mas2j", project)]);
        let (transcript, _) = run(folder.path(), Options::default());
        assert_eq!((&*transcript.printed, &*transcript.remarks), (PRINTED, ""));
    }
}

#[test]
fn lines_are_counted_the_same_in_every_form() {
    for source in forms_of("!go.\n\n+!go <- .print(1, ).\n") {
        let (transcript, _) = run_source(source, Options::default());
        assert!(transcript.remarks.contains("main.asl:3:"), "{}", transcript.remarks);
    }
}

#[test]
fn stray_bytes_are_harmless_in_comments() {
    let source = [b"// Gr\xfc\xdfe\n/* \xe9 */".as_slice(), PROGRAM.as_bytes()].concat();
    assert_eq!(run_source(source, Options::default()).0.printed, PRINTED);
}

#[test]
fn stray_bytes_elsewhere_are_named_with_their_line() {
    for source in [b"!go.\n+!go <- .print(\"caf\xe9\").", b"!go.\n+!go <- .print( caf\xe9 )."] {
        let (transcript, stop) = run_source(source, Options::default());
        assert_eq!(stop, None);
        assert!(
            ["UTF-8", "main.asl:2:"].iter().all(|part| transcript.remarks.contains(part)),
            "{transcript:?}"
        );
    }
}
